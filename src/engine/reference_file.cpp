#include <fmt/ranges.h>

#include <climits>

#include "roomlab/core/json.hpp"
#include "roomlab/engine/reference.hpp"

namespace roomlab::engine {
namespace {

constexpr int kReferenceFormat = 1;

int whole_number(const Json& value) {
  if (!value.is_number_unsigned() || value > INT_MAX) throw InputError("{:.40} is not a count", value.dump());
  return value;
}

}  // namespace

void write_reference(const std::filesystem::path& file, const Reference& reference) {
  std::vector<std::string> metrics;
  for (const auto& [name, measure] : reference.measures) {
    metrics.push_back(fmt::format("{}: {}", Json(name).dump(),
                                  Json{measure.mean, measure.deviation, measure.seeds}.dump()));
  }
  std::vector<std::string> stages;
  stages.reserve(reference.stages.size());
  for (const auto& [label, options, code, output] : reference.stages)
    stages.push_back(Json{label, options, code, output}.dump());
  write_file(
      file,
      fmt::format(
          "{{\n\"format\": {},\n\"version\": {},\n\"metrics\": {{\n  {}\n}},\n\"stages\": [\n  {}\n]\n}}\n",
          kReferenceFormat, Json(reference.version).dump(), fmt::join(metrics, ",\n  "),
          fmt::join(stages, ",\n  ")));
}

Reference read_reference(const std::filesystem::path& file) {
  const Json document = read_json(file);
  return about(file.string(), [&] {
    if (whole_number(document.at("format")) > kReferenceFormat)
      throw InputError("was written by a newer roomlab");
    Reference reference{document.at("version").get<std::string>()};
    for (const auto& [name, entry] : document.at("metrics").items()) {
      reference.measures[name] = {entry.at(0).get<double>(), entry.at(1).get<double>(),
                                  whole_number(entry.at(2))};
    }
    for (const Json& entry : document.at("stages")) {
      const auto text = [&](std::size_t i) { return entry.at(i).get<std::string>(); };
      reference.stages.push_back({text(0), text(1), text(2), text(3)});
    }
    return reference;
  });
}

}  // namespace roomlab::engine
