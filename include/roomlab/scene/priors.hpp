#pragma once

// p(objects | scene), counted from tagged photos (Espinace et al., section 4.3).

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "roomlab/core/options.hpp"
#include "roomlab/core/seed.hpp"
#include "roomlab/scene/object_set.hpp"

namespace roomlab::scene {

struct PriorOptions {
  enum class Form {
    joint,        ///< The frequency of each whole configuration, smoothed toward independence.
    independent,  ///< Each object by itself.
    tree,         ///< Each object given one other, chosen by Chow and Liu's rule.
  };

  Form form = Form::independent;
  double smoothing = 1;
  double backoff = 20;

  static PriorOptions paper() { return {.form = Form::joint}; }
  void describe(OptionList& list);
};

/// One scene's distribution over sets of objects. Every form is a mixture of a table of
/// configurations, which may be empty, and a tree, which may have no edges.
struct ObjectPrior {
  struct Entry {
    ObjectSet objects{};
    double probability = 0;

    void serialize(auto& archive) { archive(objects, probability); }
  };
  struct Node {
    int object = 0;
    int parent = -1;                 ///< An object, or -1 for a root.
    std::array<double, 2> chance{};  ///< Of presence, with the parent absent and present. Equal in a root.

    void serialize(auto& archive) { archive(object, parent, chance); }
  };

  std::vector<Entry> table{};
  std::vector<Node> tree{};  ///< A node for each object, parents first.
  double tree_share = 1;     ///< The probability that the table leaves.
  std::int64_t photos = 0;   ///< How many it was counted from.

  /// The chance that, of the `known` objects, exactly `present` are there.
  double probability(const ObjectSet& present, const ObjectSet& known) const;
  /// The chance that one object is there.
  double marginal(int object) const;
  /// The log of the sum over all 2^S configurations o of p(o) times the product of ratios[s] over
  /// the objects s in o. It takes time linear in S.
  double log_mean_product(std::span<const double> ratios) const;
  ObjectSet sample(Random& random) const;

  void serialize(auto& archive) { archive(table, tree, tree_share, photos); }
};

struct Priors {
  static constexpr auto kFileKind = "priors";
  static constexpr int kFileVersion = 1;

  std::vector<std::string> scenes{};
  std::vector<std::string> objects{};
  std::vector<ObjectPrior> given_scene{};

  void serialize(auto& archive) { archive(scenes, objects, given_scene); }
};

/// One scene's prior, from the objects that each of its photos is tagged with. No configuration has
/// probability zero, and with no photos each object is as likely as not.
ObjectPrior count_prior(std::span<const ObjectSet> photos, std::size_t objects, const PriorOptions& options);

}  // namespace roomlab::scene
