#pragma once

// What was changed between two runs, for `diff` and `check`.

#include <string>
#include <utility>
#include <vector>

#include "roomlab/engine/ledger.hpp"

namespace roomlab::cli {

/// Each label's stage in both runs; null where one lacks it.
std::vector<std::pair<const engine::StageRecord*, const engine::StageRecord*>> paired_stages(
    const engine::RunRecord& a, const engine::RunRecord& b);

struct StageChange {
  std::string stage;
  std::string what;
  bool matters = true;  ///< Whether the stage's output differs.
  int cells = 1;        ///< The seeds and variants that changed alike.
};

/// Causes, in the order of the run. Stages that merely follow from a changed one are left out.
std::vector<StageChange> stage_changes(const engine::RunRecord& a, const engine::RunRecord& b);

}  // namespace roomlab::cli
