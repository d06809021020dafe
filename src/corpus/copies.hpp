#pragma once

// The steps of a split that keep a picture from being both learned and tested.

#include <cstddef>
#include <vector>

#include "roomlab/corpus/split.hpp"

namespace roomlab::corpus {

enum class Likeness {
  same_file,
  same_picture,  ///< Also if it was resized, turned grey or saved again. A crop is another picture.
};

/// For each member, the first one that it is a copy of; or else itself.
using Copies = std::vector<std::size_t>;

Copies find_copies(const Split& split, Likeness likeness);

/// Among frames that have no side yet, moves a loose photo to its original's room.
void house_copies_together(Split& split, const Copies& copies);

/// Refuses, or leaves out, each training frame that has a copy on the test side.
void keep_copies_apart(Split& split, const Copies& copies, SplitOptions::Duplicates duplicates);

}  // namespace roomlab::corpus
