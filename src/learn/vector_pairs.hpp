#pragma once

// Arithmetic on two vectors of one length, in the widest instructions that the processor has.

#include <span>

namespace roomlab::learn {

float dot(std::span<const float> a, std::span<const float> b);
void add_multiple(float factor, std::span<const float> addend, std::span<float> sum);

}  // namespace roomlab::learn
