#pragma once

#include "roomlab/engine/experiment.hpp"

namespace roomlab::engine {

/// Fills in the experiment's settings, variants and seeds from [params], [sweep], [variants] and the command
/// line.
void read_sweep(const Node& document, const Adjustments& adjustments, Experiment& experiment);

/// "group,key=value,key=value".
std::string variant_name(const std::string& group, const std::vector<Setting>& point);

}  // namespace roomlab::engine
