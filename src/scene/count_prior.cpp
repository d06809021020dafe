#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <unordered_map>

#include "roomlab/scene/priors.hpp"

namespace roomlab::scene {
namespace {

/// The distinct configurations, commonest first, each with its count divided by `total`.
std::vector<ObjectPrior::Entry> frequencies(std::span<const ObjectSet> photos, double total) {
  std::vector<ObjectPrior::Entry> table;
  std::unordered_map<ObjectSet, std::size_t> position;
  for (const ObjectSet& photo : photos) {
    const auto [found, is_new] = position.try_emplace(photo, table.size());
    if (is_new) table.push_back({photo});
    table[found->second].probability += 1;
  }
  for (ObjectPrior::Entry& entry : table) entry.probability /= total;
  std::ranges::stable_sort(table, std::greater{}, &ObjectPrior::Entry::probability);
  return table;
}

/// Smoothed frequencies of objects, alone and in pairs.
class Cooccurrence {
 public:
  Cooccurrence(std::span<const ObjectSet> photos, std::size_t objects, double smoothing)
      : objects_(objects), photos_(photos.size()), smoothing_(smoothing), together_(objects * objects) {
    std::vector<std::size_t> members;
    for (const ObjectSet& photo : photos) {
      members.clear();
      for (std::size_t s = 0; s < objects; ++s) {
        if (photo[s]) members.push_back(s);
      }
      for (const std::size_t a : members) {
        for (const std::size_t b : members) ++together_[a * objects + b];
      }
    }
  }

  double chance(int object) const {
    return (count(object, object) + smoothing_) / (photos_ + 2 * smoothing_);
  }

  /// The chance of `object` where `parent` is absent, and where it is present. Each is drawn toward the
  /// object's own chance, so that a rare parent says little.
  std::array<double, 2> chance_given(int object, int parent) const {
    const auto smoothed = [&](double hits, double trials) {
      return (hits + 2 * smoothing_ * chance(object)) / (trials + 2 * smoothing_);
    };
    const double both = count(object, parent);
    return {smoothed(count(object, object) - both, photos_ - count(parent, parent)),
            smoothed(both, count(parent, parent))};
  }

  double mutual_information(int object, int parent) const {
    const auto divergence = [q = chance(object)](double p) {
      return p * std::log(p / q) + (1 - p) * std::log((1 - p) / (1 - q));
    };
    const auto [without, with] = chance_given(object, parent);
    return std::lerp(divergence(without), divergence(with), chance(parent));
  }

 private:
  double count(int a, int b) const { return together_[a * objects_ + b]; }

  std::size_t objects_;
  double photos_;
  double smoothing_;
  std::vector<std::int64_t> together_;
};

std::vector<ObjectPrior::Node> roots_only(const Cooccurrence& counts, int objects) {
  std::vector<ObjectPrior::Node> nodes(objects);
  for (int s = 0; s < objects; ++s) nodes[s] = {s, -1, {counts.chance(s), counts.chance(s)}};
  return nodes;
}

/// Joins the roots into the spanning tree of greatest mutual information, by Prim's algorithm.
std::vector<ObjectPrior::Node> chow_liu(const Cooccurrence& counts, std::vector<ObjectPrior::Node> nodes) {
  std::vector<double> strongest_link(nodes.size());
  const auto link = [&](const ObjectPrior::Node& node) { return strongest_link[node.object]; };
  for (auto joined = nodes.begin(); joined != nodes.end(); ++joined) {
    std::iter_swap(joined, std::ranges::max_element(joined, nodes.end(), {}, link));
    for (auto waiting = joined + 1; waiting != nodes.end(); ++waiting) {
      const double information = counts.mutual_information(waiting->object, joined->object);
      if (information <= link(*waiting)) continue;
      strongest_link[waiting->object] = information;
      *waiting = {waiting->object, joined->object, counts.chance_given(waiting->object, joined->object)};
    }
  }
  return nodes;
}

}  // namespace

void PriorOptions::describe(OptionList& list) {
  list.choice("form", form,
              {{"joint", Form::joint}, {"independent", Form::independent}, {"tree", Form::tree}},
              "Whole configurations, each object alone, or each object given one other.");
  list.add("smoothing", smoothing, "Imaginary photos with each object, and as many without it.")
      .within(1e-3, 1e6);
  list.add("backoff", backoff, "Imaginary photos of independent objects added to the joint table.")
      .within(1e-3, 1e9);
}

ObjectPrior count_prior(std::span<const ObjectSet> photos, std::size_t objects, const PriorOptions& options) {
  const Cooccurrence counts(photos, objects, options.smoothing);
  ObjectPrior prior{.tree = roots_only(counts, static_cast<int>(objects)), .photos = std::ssize(photos)};
  if (options.form == PriorOptions::Form::tree) prior.tree = chow_liu(counts, prior.tree);
  if (options.form == PriorOptions::Form::joint) {
    const double total = static_cast<double>(photos.size()) + options.backoff;
    prior.table = frequencies(photos, total);
    prior.tree_share = options.backoff / total;
  }
  return prior;
}

}  // namespace roomlab::scene
