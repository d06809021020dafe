#pragma once

#include <algorithm>

#include "roomlab/core/dataset.hpp"

namespace roomlab::corpus {

/// Whether a corpus says which of its frames train and which test.
inline bool has_own_split(const Dataset& dataset) {
  return std::ranges::any_of(dataset.records, &Record::is_training) &&
         !std::ranges::all_of(dataset.records, &Record::is_training);
}

}  // namespace roomlab::corpus
