#pragma once

#include <filesystem>

#include "roomlab/core/dataset.hpp"

namespace roomlab::bench {

/// The size of a corpus of simulated homes, which have five scenes and twelve objects.
struct RoomsSize {
  int train_rooms = 24;  ///< Of each scene.
  int test_rooms = 6;
  int frames = 2;  ///< Of each room.
  cv::Size picture{320, 240};
  int subclasses = 1;  ///< Each scene and object is dealt into this many classes.
};

/// Pictures wider than 4:3 are cut from the middle of the simulator's.
Dataset simulated_rooms(const RoomsSize& size);

/// Writes the frames as a user would have them, under rooms/train and rooms/test, and their manifest,
/// rooms.toml.
void write_rooms(const Dataset& rooms, const std::filesystem::path& folder);

}  // namespace roomlab::bench
