#pragma once

// The visual vocabulary: classes of boundary fragments. It is learned from pictures alone.

#include <vector>

#include "roomlab/core/dataset.hpp"
#include "roomlab/shapes/chamfer.hpp"

namespace roomlab::shapes {

struct VocabularyOptions {
  EdgeOptions edges{};
  ChainOptions chain{};
  ChamferOptions chamfer{};
  int fragments = 4500;
  int classes = 3000;

  /// Plain chamfer matching, which knows nothing of a boundary's direction.
  static VocabularyOptions paper();
  void describe(OptionList& list);
  /// Throws InputError if options contradict each other.
  void check() const;
};

/// A cluster of fragments. Its threshold belongs to the lexicon, which learns it from captions.
struct FragmentClass {
  std::vector<Fragment> members{};

  const Fragment& representative() const { return members.front(); }
  void serialize(auto& archive) { archive(members); }
};

struct Vocabulary {
  static constexpr auto kFileKind = "fragment-classes";
  static constexpr int kFileVersion = 1;

  EdgeOptions edges{};
  ChamferOptions chamfer{};
  std::vector<FragmentClass> classes{};

  void check() const;
  void serialize(auto& archive) { archive(edges, chamfer, classes); }
};

/// Chains fragments from all the pictures alike, and clusters them. Throws InputError if there are none.
Vocabulary learn_vocabulary(const Dataset& pictures, const VocabularyOptions& options, Seed seed);

}  // namespace roomlab::shapes
