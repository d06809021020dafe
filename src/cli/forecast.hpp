#pragma once

#include "roomlab/engine/ledger.hpp"

namespace roomlab::cli {

/// For --dry-run: which tasks would run, and how each differs from the same stage in an earlier run.
Table forecast(const engine::Plan& plan, engine::Cache& cache, bool refresh,
               const std::map<std::string, engine::StageRecord>& earlier);

}  // namespace roomlab::cli
