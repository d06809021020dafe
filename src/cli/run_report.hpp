#pragma once

#include "roomlab/engine/ledger.hpp"
#include "roomlab/report/report.hpp"

namespace roomlab::cli {

/// The engine's summary, with the facts of the run, in the form that the report module takes.
report::Report report_of_run(const engine::Experiment& experiment, const engine::Summary& summary,
                             const engine::RunRecord& record);

}  // namespace roomlab::cli
