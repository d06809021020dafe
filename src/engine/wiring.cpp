#include "engine/wiring.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "roomlab/core/argmax.hpp"
#include "roomlab/core/labels.hpp"

namespace roomlab::engine {

Wiring::Wiring(const std::vector<Instance>& instances, std::vector<const Signature*> signatures)
    : instances_(instances), signatures_(std::move(signatures)), edges_(instances.size()) {
  for (std::size_t i = 0; i < instances.size(); ++i) by_name_[instances[i].name] = i;
  for (std::size_t i = 0; i < instances.size(); ++i) {
    for (const Signature::Port& input : signatures_[i]->inputs) {
      std::ranges::move(connect(instances[i], input), std::back_inserter(edges_[i]));
    }
  }
  sort();
}

Wiring::Edge Wiring::resolve(const std::string& reference, const Place& place) const {
  const std::size_t dot = reference.rfind('.');
  if (const auto stage = by_name_.find(reference.substr(0, dot)); stage != by_name_.end()) {
    const std::string output = reference.substr(dot + 1);
    if (std::ranges::count(signatures_[stage->second]->outputs, output, &Signature::Port::name) > 0) {
      return {"", stage->second, output, place};
    }
  }
  std::vector<std::string> known;
  for (const auto& [name, i] : by_name_) {
    for (const Signature::Port& output : signatures_[i]->outputs) known.push_back(name + "." + output.name);
  }
  throw place.error("no stage gives '{}'{}", reference, did_you_mean(reference, known));
}

std::vector<Wiring::Edge> Wiring::connect(const Instance& instance, const Signature::Port& input) const {
  const auto setting = std::ranges::find(instance.settings, input.name, &Setting::key);
  std::vector<Edge> edges;
  if (setting != instance.settings.end()) {
    const Place& place = setting->place;
    const auto references = Node{input.name, place, false, setting->value}.as<std::vector<std::string>>();
    if (input.one && references.size() > 1) throw place.error("'{}' takes one input, not a list", input.name);
    for (std::size_t i = 0; i < references.size(); ++i) {
      if (references[i].empty()) continue;
      Edge& edge = edges.emplace_back(resolve(setting->scopes[i] + references[i], place));
      edge.input = input.name;
      const Signature& producer = *signatures_[edge.from];
      const std::string_view kind =
          std::ranges::find(producer.outputs, edge.output, &Signature::Port::name)->kind.name;
      if (kind != input.kind.name && kind != kAnyFile.name && input.kind.name != kAnyFile.name) {
        throw place.error("'{}' takes {}, but '{}' is {}", input.name, input.kind.name, references[i], kind);
      }
      if (producer.nature == Nature::timed) {
        throw place.error("'{}' comes from a timed stage, and those feed only reports", references[i]);
      }
    }
  }
  if (edges.empty() && input.is_required) {
    throw instance.place.error("the stage '{}' lacks its input '{}': {}", instance.name, input.name,
                               input.help);
  }
  return edges;
}

void Wiring::sort() {
  std::vector<std::size_t> waiting(instances_.size());
  std::vector<std::vector<std::size_t>> readers(instances_.size());
  std::set<std::size_t> ready;  // Ordered, so that stages stay as written where they can.
  for (std::size_t i = 0; i < instances_.size(); ++i) {
    waiting[i] = edges_[i].size();
    for (const Edge& edge : edges_[i]) readers[edge.from].push_back(i);
    if (waiting[i] == 0) ready.insert(i);
  }
  while (!ready.empty()) {
    order_.push_back(ready.extract(ready.begin()).value());
    for (const std::size_t reader : readers[order_.back()]) {
      if (--waiting[reader] == 0) ready.insert(reader);
    }
  }
  if (order_.size() < instances_.size()) refuse_cycle(waiting);
}

/// Every stage that still waits reads another that does, so following them must come round.
void Wiring::refuse_cycle(const std::vector<std::size_t>& waiting) const {
  std::size_t at = argmax(waiting);
  std::vector<std::string> path;
  Place place;
  while (std::ranges::count(path, instances_[at].name) == 0) {
    path.push_back(instances_[at].name);
    const Edge& edge = *std::ranges::find_if(edges_[at], [&](const Edge& e) { return waiting[e.from] > 0; });
    at = edge.from;
    place = edge.place;
  }
  path.erase(path.begin(), std::ranges::find(path, instances_[at].name));
  throw place.error("the stages form a cycle: {} needs {}", fmt::join(path, " needs "), path.front());
}

}  // namespace roomlab::engine
