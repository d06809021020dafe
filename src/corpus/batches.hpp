#pragma once

#include <algorithm>

#include "roomlab/core/parallel.hpp"

namespace roomlab::corpus {

/// Calls make(i) on several threads and use(i, result) in order, holding only a batch of results.
void make_then_use(std::size_t count, const auto& make, const auto& use, const Progress& progress) {
  constexpr std::size_t kBatch = 128;
  for (std::size_t first = 0; first < count; first += kBatch) {
    auto results =
        parallel_map(std::min(kBatch, count - first), [&](std::size_t i) { return make(first + i); });
    for (std::size_t i = 0; i < results.size(); ++i) use(first + i, results[i]);
    if (progress) progress(static_cast<double>(first + results.size()) / static_cast<double>(count));
  }
}

}  // namespace roomlab::corpus
