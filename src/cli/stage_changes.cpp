#include "cli/stage_changes.hpp"

#include <map>
#include <tuple>

namespace roomlab::cli {
namespace {

engine::Ingredients without_inputs(engine::Ingredients ingredients) {
  std::erase_if(ingredients, [](const auto& entry) { return entry.first.starts_with("input "); });
  return ingredients;
}

}  // namespace

std::vector<std::pair<const engine::StageRecord*, const engine::StageRecord*>> paired_stages(
    const engine::RunRecord& a, const engine::RunRecord& b) {
  std::map<std::string, const engine::StageRecord*> unpaired;
  for (const engine::StageRecord& stage : a.stages) unpaired[stage.label] = &stage;
  std::vector<std::pair<const engine::StageRecord*, const engine::StageRecord*>> pairs;
  for (const engine::StageRecord& stage : b.stages) {
    const auto match = unpaired.extract(stage.label);
    pairs.emplace_back(match ? match.mapped() : nullptr, &stage);
  }
  for (const auto& [label, stage] : unpaired) pairs.emplace_back(stage, nullptr);
  return pairs;
}

std::vector<StageChange> stage_changes(const engine::RunRecord& a, const engine::RunRecord& b) {
  std::vector<StageChange> changes;
  std::map<std::tuple<std::string, std::string, bool>, std::size_t> places;
  bool has_cause = false;
  for (const auto& [first, second] : paired_stages(a, b)) {
    StageChange change{(first ? first : second)->label, fmt::format("only in run {}", first ? a.id : b.id)};
    if (first && second) {
      change.matters = first->output_hash != second->output_hash;
      // Until something has differed, another input can only mean other wiring.
      change.what = has_cause ? engine::describe_changes(without_inputs(first->ingredients),
                                                         without_inputs(second->ingredients))
                              : engine::describe_changes(first->ingredients, second->ingredients);
    }
    has_cause |= change.matters;
    if (change.what.empty()) continue;
    const std::string name = change.stage.substr(0, change.stage.find(" ["));
    const auto [place, is_new] = places.try_emplace({name, change.what, change.matters}, changes.size());
    if (is_new) {
      changes.push_back(std::move(change));
    } else {
      changes[place->second].stage = name;
      ++changes[place->second].cells;
    }
  }
  return changes;
}

}  // namespace roomlab::cli
