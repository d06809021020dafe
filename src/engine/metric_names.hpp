#pragma once

#include "roomlab/engine/plan.hpp"

namespace roomlab::engine {

/// How a stage declares a metric, by name or as a member of a family ("ap.*"); null if it does not.
const Signature::Metric* find_declared(const Signature& signature, std::string_view metric);

/// Throws InputError if the experiment's aliases, tables, plots or tolerances name a metric that no
/// stage will give, or if two stages would give the same one.
void check_metric_names(const Experiment& experiment, const Plan& plan);

}  // namespace roomlab::engine
