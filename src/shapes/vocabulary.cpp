#include "roomlab/shapes/vocabulary.hpp"

#include "roomlab/core/error.hpp"
#include "roomlab/core/parallel.hpp"
#include "roomlab/shapes/clustering.hpp"

namespace roomlab::shapes {
namespace {

std::vector<Fragment> sample_fragments(const Dataset& pictures, const VocabularyOptions& options, Seed seed) {
  const auto chained = parallel_map(pictures.size(), [&](std::size_t i) -> std::vector<Fragment> {
    const auto quota = [&](std::size_t end) {
      return static_cast<int>(end * options.fragments / pictures.size());
    };
    const int count = quota(i + 1) - quota(i);
    if (count == 0) return {};
    return chain_fragments(find_edges(pictures.load(i).colour, options.edges), count, options.chain,
                           seed.derive("fragments", i));
  });
  std::vector<Fragment> fragments;
  for (const std::vector<Fragment>& some : chained)
    fragments.insert(fragments.end(), some.begin(), some.end());
  return fragments;
}

}  // namespace

VocabularyOptions VocabularyOptions::paper() {
  VocabularyOptions options;
  options.chamfer.directions = 1;
  options.chamfer.polarity = false;
  options.chamfer.truncation = 15;
  options.chamfer.points = 48;
  options.chain = {.shortest = 80, .longest = 260};  // Without directions, short fragments fit anywhere.
  options.classes = 1500;
  return options;
}

void VocabularyOptions::describe(OptionList& list) {
  list.group("edges", edges);
  list.group("chain", chain);
  list.group("chamfer", chamfer);
  list.add("fragments", fragments, "Fragments to cut from all pictures together.").within(1, 16000);
  list.add("classes", classes, "Clustering stops at this many classes (Eq. 6).").at_least(1);
}

void VocabularyOptions::check() const {
  validate(*this);
  chamfer.transformations();
  if (chain.shortest > chain.longest) {
    throw InputError("chain.shortest is {}, but must not exceed chain.longest, {}", chain.shortest,
                     chain.longest);
  }
}

void Vocabulary::check() const {
  validate(edges);
  validate(chamfer);
  const auto is_sound = [&](const Fragment& fragment) {
    return !fragment.points.empty() && reach_of(fragment.points) <= edges.size;
  };
  for (const FragmentClass& cluster : classes) {
    if (cluster.members.empty() || !std::ranges::all_of(cluster.members, is_sound)) {
      throw InputError("a fragment class is empty, or larger than the canvas");
    }
  }
}

Vocabulary learn_vocabulary(const Dataset& pictures, const VocabularyOptions& options, Seed seed) {
  options.check();
  const std::vector<Fragment> fragments = sample_fragments(pictures, options, seed);
  if (fragments.empty()) {
    throw InputError(
        "none of the {} pictures has a boundary of {} pixels; lower chain.shortest or edges.contrast",
        pictures.size(), options.chain.shortest);
  }
  Vocabulary vocabulary{options.edges, options.chamfer};
  for (const auto& members :
       complete_linkage(symmetric_distances(fragments, options.chamfer), options.classes)) {
    FragmentClass& cluster = vocabulary.classes.emplace_back();
    for (const int member : members) cluster.members.push_back(fragments[member]);
  }
  return vocabulary;
}

}  // namespace roomlab::shapes
