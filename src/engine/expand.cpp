#include <algorithm>

#include "roomlab/core/labels.hpp"
#include "roomlab/engine/configure.hpp"
#include "roomlab/engine/pipeline.hpp"

namespace roomlab::engine {
namespace {

constexpr std::size_t kMostStages = 10'000;

using Settings = std::map<std::string, Setting>;

void apply_by_rank(Settings& settings, Setting setting) {
  const auto [held, is_new] = settings.try_emplace(setting.key, setting);
  if (!is_new && setting.rank >= held->second.rank) held->second = std::move(setting);
}

Value::List items_of(const Value& value) {
  return value.as<Value::List>() ? *value.as<Value::List>() : Value::List{value};
}

Setting in_scope(Setting setting, const std::string& scope) {
  if (setting.scopes.empty()) setting.scopes.assign(items_of(setting.value).size(), scope);
  return setting;
}

template <class Map>
std::vector<std::string> keys_of(const Map& map) {
  std::vector<std::string> keys;
  keys.reserve(map.size());
  for (const auto& entry : map) keys.push_back(entry.first);
  return keys;
}

/// Replaces "$name" by that parameter, and "$$" by "$". A list in a list is spliced in.
Setting substitute(Setting setting, const Settings& parameters, const std::string& scope) {
  if (const auto* text = setting.value.as<std::string>(); text && text->starts_with('$')) {
    const std::string name = text->substr(1);
    if (name.starts_with('$')) return in_scope({setting.key, {name}, setting.place}, scope);
    const auto found = parameters.find(name);
    if (found == parameters.end()) {
      throw setting.place.error("unknown parameter '{}'{}", name, did_you_mean(name, keys_of(parameters)));
    }
    Setting filled = found->second;
    filled.key = setting.key;
    return filled;
  }
  if (!setting.value.as<Value::List>()) return in_scope(std::move(setting), scope);

  Value::List items;
  for (const Value& written : items_of(setting.value)) {
    const Setting part = substitute({setting.key, written, setting.place}, parameters, scope);
    std::ranges::copy(items_of(part.value), std::back_inserter(items));
    std::ranges::copy(part.scopes, std::back_inserter(setting.scopes));
    setting.rank = std::max(setting.rank, part.rank);
  }
  setting.value = {items};
  return setting;
}

[[noreturn]] void refuse_override(const Pipeline& pipeline, const Settings& parameters,
                                  const Setting& setting) {
  const std::size_t dot = setting.key.find('.');
  std::vector<std::string> known = keys_of(parameters);
  std::ranges::copy(pipeline.needs, std::back_inserter(known));
  known.emplace_back("seed");
  std::map<std::string, std::string> stage_options;  // "positives" is nearest to "detectors.positives".
  for (const Pipeline::Step& step : pipeline.steps) {
    if (dot != std::string::npos) known.push_back(step.name + setting.key.substr(dot));
    if (dot != std::string::npos || !step.type) continue;
    for (const Option& option : signature_of(*step.type).options.options()) {
      if (stage_options.try_emplace(option.name, step.name + "." + option.name).second)
        known.push_back(option.name);
    }
  }
  const std::string nearest = nearest_words(setting.key, known, 1).front();
  const bool is_option = stage_options.contains(nearest) && std::ranges::count(known, nearest) == 1;
  throw setting.place.error("unknown parameter '{}'; did you mean '{}'?", setting.key,
                            is_option ? stage_options.at(nearest) : nearest);
}

void expand_into(std::vector<Instance>& instances, const Pipeline& pipeline,
                 const std::vector<Setting>& overrides, const Instance& outer) {
  Settings parameters;
  for (const Setting& setting : pipeline.defaults) apply_by_rank(parameters, in_scope(setting, outer.name));

  std::map<std::string, std::vector<Setting>> by_step;
  for (const Pipeline::Step& step : pipeline.steps) by_step[step.name];
  for (const Setting& given : overrides) {
    Setting setting = in_scope(given, "");
    const std::size_t dot = setting.key.find('.');
    const auto step = by_step.find(setting.key.substr(0, dot));
    if (parameters.contains(setting.key) || std::ranges::count(pipeline.needs, setting.key) > 0) {
      apply_by_rank(parameters, std::move(setting));
    } else if (dot != std::string::npos && step != by_step.end()) {
      setting.key.erase(0, dot + 1);
      step->second.push_back(std::move(setting));
    } else {
      refuse_override(pipeline, parameters, setting);
    }
  }
  for (const std::string& name : pipeline.needs) {
    if (!parameters.contains(name)) {
      throw outer.place.error("the parameter '{}' needs a value", name);
    }
  }

  for (const Pipeline::Step& step : pipeline.steps) {
    Settings settings;
    for (const Setting& setting : step.settings)
      apply_by_rank(settings, substitute(setting, parameters, outer.name));
    for (const Setting& setting : by_step[step.name]) apply_by_rank(settings, setting);

    Instance instance{outer.name + step.name, outer.report_as + step.report_as, step.place, step.type};
    for (auto& entry : settings) instance.settings.push_back(std::move(entry.second));
    if (step.nested) {
      const std::string report_prefix = step.report_as.empty() ? outer.report_as : instance.report_as + ".";
      expand_into(instances, *step.nested, instance.settings,
                  {instance.name + ".", report_prefix, step.place});
    } else {
      instances.push_back(std::move(instance));
    }
    if (instances.size() > kMostStages)
      throw step.place.error("the pipeline has more than {} stages", kMostStages);
  }
}

}  // namespace

std::vector<Instance> expand(const Pipeline& pipeline, const std::vector<Setting>& overrides,
                             const Place& place) {
  std::vector<Instance> instances;
  expand_into(instances, pipeline, overrides, {.place = place});
  return instances;
}

}  // namespace roomlab::engine
