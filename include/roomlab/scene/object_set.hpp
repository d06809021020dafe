#pragma once

#include <bitset>
#include <cereal/types/bitset.hpp>
#include <cstddef>

namespace roomlab::scene {

inline constexpr std::size_t kMaxObjects = 256;

/// Object classes by index: those present in a scene (the paper's o_1:S), or those searched for.
using ObjectSet = std::bitset<kMaxObjects>;

/// The objects 0 ... count - 1.
inline ObjectSet first_objects(std::size_t count) { return ~ObjectSet{} >> (kMaxObjects - count); }

}  // namespace roomlab::scene
