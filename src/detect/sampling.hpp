#pragma once

// Choosing the windows that classifiers learn from.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "detect/lessons.hpp"
#include "detect/search.hpp"
#include "roomlab/core/seed.hpp"

namespace roomlab::detect {

/// A window of a lesson, and how it stands to one object's boxes.
struct Example {
  Candidate window{};
  Box truth{};        ///< The box that it overlaps most.
  float overlap = 0;  ///< By how much, as intersection over union.
};

/// Windows that overlap every box by less than this are negatives.
inline constexpr float kMiss = 0.3F;

/// Compares windows with the lesson's boxes, and leaves out those that are on an ignored one.
std::vector<Example> judged(std::span<const Candidate> windows, const Lesson& lesson, int object);

/// Windows like those of the grids that would come nearest to the box, wherever it stood.
std::vector<Candidate> windows_on(const Box& box, std::span<const Grid> grids, cv::Size picture, int count,
                                  Random& random);

/// Copies of the box with each side moved by about `spread` of its size.
std::vector<Candidate> jittered(const Box& box, float spread, cv::Size picture, int count, Random& random);

/// A whole number whose mean is `mean`.
int about(double mean, Random& random);

/// Moves `count` items, drawn without replacement, to the front, and drops the rest.
template <class T>
void keep_random(std::vector<T>& items, std::size_t count, Random& random) {
  count = std::min(count, items.size());
  for (std::size_t i = 0; i < count; ++i) std::swap(items[i], items[i + random.index(items.size() - i)]);
  items.resize(count);
}

/// Examples from one lesson, with their features row by row.
struct Batch {
  std::vector<Example> examples{};
  std::vector<std::uint8_t> rows{};
  int fold = 0;
  std::optional<int> finder{};  ///< The member whose search found them, which alone learns from them.
};
using Samples = std::vector<Batch>;

struct ExampleTable {
  std::vector<Example> examples{};
  learn::ByteTable features{};
};

/// What a member may learn from; or, with no member, all that no search found.
ExampleTable table_for(const Samples& samples, std::optional<int> member, std::size_t width);

}  // namespace roomlab::detect
