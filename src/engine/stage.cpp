#include "roomlab/engine/stage.hpp"

#include <algorithm>

namespace roomlab::engine {
namespace {

std::vector<StageType>& registry() {
  static std::vector<StageType> types;
  return types;
}

}  // namespace

void Signature::input(std::string name, std::filesystem::path& field, Kind kind, std::string help) {
  inputs.push_back({std::move(name), kind, std::move(help), true, &field});
}

void Signature::optional_input(std::string name, std::filesystem::path& field, Kind kind, std::string help) {
  inputs.push_back({std::move(name), kind, std::move(help), false, &field});
}

void Signature::input_list(std::string name, std::vector<std::filesystem::path>& field, Kind kind,
                           std::string help) {
  inputs.push_back({std::move(name), kind, std::move(help), false, nullptr, &field});
}

void Signature::output(std::string name, std::filesystem::path& field, Kind kind, std::string help) {
  outputs.push_back({std::move(name), kind, std::move(help), true, &field});
}

void Signature::metric(std::string name, std::string help, MetricKind kind) {
  metrics.push_back({std::move(name), std::move(help), kind});
}

const std::vector<StageType>& stage_types() { return registry(); }

void register_stage_type(StageType type) {
  const auto place = std::ranges::upper_bound(registry(), type.name, {}, &StageType::name);
  registry().insert(place, std::move(type));
}

}  // namespace roomlab::engine
