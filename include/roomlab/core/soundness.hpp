#pragma once

// Terms for a model's check(). The checksum shows only that a file is as its writer left it, and the
// writer may have been anyone, so every size and index is checked before it is followed.

#include <algorithm>
#include <cstddef>
#include <limits>
#include <string_view>

#include "roomlab/core/error.hpp"

namespace roomlab {

/// Throws InputError, saying that the model's `parts` are malformed, unless they are sound.
inline void expect_sound(bool is_sound, std::string_view parts) {
  if (!is_sound) throw InputError("its {} are malformed", parts);
}

/// NaN is within no bounds.
bool all_within(const auto& numbers, double low, double high) {
  return std::ranges::all_of(numbers, [=](double number) { return number >= low && number <= high; });
}

bool all_finite(const auto& numbers) {
  return all_within(numbers, std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max());
}

/// Whether there are this many numbers, all finite.
bool has_length(const auto& numbers, std::size_t length) {
  return numbers.size() == length && all_finite(numbers);
}

/// Whether each can index a list of this length.
bool all_below(auto&& indices, std::ptrdiff_t length) {
  return std::ranges::all_of(indices, [=](int index) { return index >= 0 && index < length; });
}

}  // namespace roomlab
