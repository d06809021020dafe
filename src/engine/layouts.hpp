#pragma once

#include "roomlab/engine/summary.hpp"

namespace roomlab::engine {

/// Adds the experiment's short names to the measures, and fills in its tables and plots.
Findings fill_layouts(const Experiment& experiment, Measures& measures);

}  // namespace roomlab::engine
