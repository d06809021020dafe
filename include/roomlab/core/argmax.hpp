#pragma once

#include <algorithm>

namespace roomlab {

/// The position of the largest value; the first of equals.
int argmax(const auto& values) { return static_cast<int>(std::ranges::max_element(values) - values.begin()); }

}  // namespace roomlab
