#pragma once

#include <cstdint>

namespace roomlab::detect {

inline constexpr int kPatterns = 27;

/// From the means of a box's 6x6 pieces, writes for each channel the means of larger parts of the box, and
/// the differences between parts. A tree tests one number at a time, and could only approximate these.
void write_patterns(const std::uint8_t* pieces, int channels, std::uint8_t* patterns);

}  // namespace roomlab::detect
