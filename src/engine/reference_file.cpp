#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "roomlab/core/files.hpp"
#include "roomlab/engine/reference.hpp"

namespace roomlab::engine {
namespace {

constexpr int kReferenceFormat = 1;

}  // namespace

void write_reference(const std::filesystem::path& file, const Reference& reference) {
  using nlohmann::json;
  std::vector<std::string> metrics;
  for (const auto& [name, measure] : reference.measures) {
    metrics.push_back(fmt::format("{}: {}", json(name).dump(),
                                  json{measure.mean, measure.deviation, measure.seeds}.dump()));
  }
  std::vector<std::string> stages;
  stages.reserve(reference.stages.size());
  for (const auto& [label, options, code, output] : reference.stages)
    stages.push_back(json{label, options, code, output}.dump());
  write_file(
      file,
      fmt::format(
          "{{\n\"format\": {},\n\"version\": {},\n\"metrics\": {{\n  {}\n}},\n\"stages\": [\n  {}\n]\n}}\n",
          kReferenceFormat, json(reference.version).dump(), fmt::join(metrics, ",\n  "),
          fmt::join(stages, ",\n  ")));
}

Reference read_reference(const std::filesystem::path& file) {
  using nlohmann::json;
  try {
    const json document = json::parse(read_file(file));
    if (document.at("format").get<int>() > kReferenceFormat)
      throw InputError("{}: was written by a newer roomlab", file.string());
    Reference reference{document.at("version").get<std::string>()};
    for (const auto& [name, entry] : document.at("metrics").items()) {
      reference.measures[name] = {entry.at(0).get<double>(), entry.at(1).get<double>(),
                                  entry.at(2).get<int>()};
    }
    for (const json& entry : document.at("stages")) {
      const auto text = [&](std::size_t i) { return entry.at(i).get<std::string>(); };
      reference.stages.push_back({text(0), text(1), text(2), text(3)});
    }
    return reference;
  } catch (const json::exception& error) {
    throw InputError("{}: {}", file.string(), error.what());
  }
}

}  // namespace roomlab::engine
