#include "engine/sweep.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "roomlab/core/labels.hpp"

namespace roomlab::engine {
namespace {

constexpr std::size_t kMostCells = 100'000;

const Value::List& axis_values(const Setting& axis) {
  const auto* values = axis.value.as<Value::List>();
  if (!values || values->empty()) throw axis.place.error("'{}' must be a list of values to sweep", axis.key);
  std::set<std::string> seen;
  for (const Value& value : *values) {
    if (!seen.insert(to_label(value)).second)
      throw axis.place.error("'{}' lists {} twice", axis.key, to_string(value));
  }
  return *values;
}

/// Removes the settings of "seed", and returns the seeds that the last of them gives.
std::optional<std::vector<std::int64_t>> take_seeds(std::vector<Setting>& settings) {
  std::optional<std::vector<std::int64_t>> seeds;
  for (Setting setting : settings) {
    if (setting.key != "seed") continue;
    if (!setting.value.as<Value::List>()) setting.value = {Value::List{setting.value}};
    seeds.emplace();
    for (const Value& seed : axis_values(setting)) {
      if (!seed.as<std::int64_t>())
        throw setting.place.error("a seed must be a whole number, not {}", to_string(seed));
      seeds->push_back(*seed.as<std::int64_t>());
    }
  }
  std::erase_if(settings, [](const Setting& setting) { return setting.key == "seed"; });
  return seeds;
}

std::vector<Variant> named_variants(const Node& document) {
  std::vector<Variant> variants;
  for (const Node& node : document.entries("variants")) {
    if (!node.is_table) throw node.place.error("a variant must be a table, written [variants.{}]", node.key);
    Variant variant{.group = node.key, .settings = flatten(node.children, Setting::Rank::sweep)};
    if (take_seeds(variant.settings))
      throw node.place.error("all variants share their seeds; list them under [sweep]");
    variants.push_back(std::move(variant));
  }
  if (variants.empty()) variants.emplace_back();
  return variants;
}

std::vector<Variant> grid(std::vector<Variant> variants, const std::vector<Setting>& axes,
                          std::size_t seeds) {
  for (const Setting& axis : axes) {
    const Value::List& values = axis_values(axis);
    if (variants.size() * values.size() * seeds > kMostCells) {
      throw axis.place.error("the sweep has more than the limit of {} cells", kMostCells);
    }
    std::vector<Variant> finer;
    for (const Variant& variant : variants) {
      for (const Value& value : values) {
        Variant& next = finer.emplace_back(variant);
        next.point.push_back({axis.key, value, axis.place, axis.rank});
        next.settings.push_back(next.point.back());
      }
    }
    variants = std::move(finer);
  }
  for (Variant& variant : variants) variant.name = variant_name(variant.group, variant.point);
  return variants;
}

std::vector<Variant> chosen(std::vector<Variant> variants, const std::vector<std::string>& only) {
  std::vector<std::string> names;
  names.reserve(variants.size());
  for (const Variant& variant : variants) names.push_back(variant.group.empty() ? "default" : variant.group);
  for (const std::string& name : only) {
    if (std::ranges::count(names, name) == 0)
      throw InputError("--only: no variant '{}'{}", name, did_you_mean(name, names));
  }
  std::erase_if(variants, [&](const Variant& variant) {
    return !only.empty() && !variant.group.empty() && std::ranges::count(only, variant.group) == 0;
  });
  return variants;
}

}  // namespace

std::string variant_name(const std::string& group, const std::vector<Setting>& point) {
  std::vector<std::string> parts;
  if (!group.empty() && group != "default") parts.push_back(group);
  for (const Setting& setting : point) parts.push_back(setting.key + "=" + to_label(setting.value));
  return fmt::format("{}", fmt::join(parts, ","));
}

void read_sweep(const Node& document, const Adjustments& adjustments, Experiment& experiment) {
  experiment.settings = flatten(document.entries("params"), Setting::Rank::experiment);
  std::vector<Setting> axes = flatten(document.entries("sweep"), Setting::Rank::sweep);
  std::vector<Setting> assigned;
  std::ranges::transform(adjustments.assignments, std::back_inserter(assigned), parse_setting);

  experiment.seeds = {1};
  for (std::vector<Setting>* settings : {&experiment.settings, &axes, &assigned}) {
    experiment.seeds = take_seeds(*settings).value_or(experiment.seeds);
  }

  const std::vector<Variant> named = named_variants(document);
  const std::vector<Variant> written = grid(named, axes, experiment.seeds.size());
  for (const Setting& setting : assigned) {
    experiment.settings.push_back(setting);
    const auto axis = std::ranges::find(axes, setting.key, &Setting::key);
    if (axis != axes.end()) *axis = {setting.key, {Value::List{setting.value}}, setting.place, setting.rank};
  }
  experiment.variants = grid(chosen(named, adjustments.only), axes, experiment.seeds.size());

  std::set<std::string> kept;
  for (const Variant& variant : experiment.variants) kept.insert(variant.name);
  std::ranges::copy_if(written, std::back_inserter(experiment.left_out),
                       [&](const Variant& variant) { return !kept.contains(variant.name); });
}

}  // namespace roomlab::engine
