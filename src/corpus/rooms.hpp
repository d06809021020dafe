#pragma once

// The steps of a split that divide rooms. Each marks its choice in the members' folds.

#include "roomlab/corpus/merge.hpp"
#include "roomlab/corpus/split.hpp"

namespace roomlab::corpus {

inline constexpr int kTestFold = -1;
inline constexpr int kLeftOut = kNoSide - 1;

/// Of each scene's frames that have no side, gives about this share to the test side, room by room.
void divide_rooms(Split& split, double test_share, Seed seed);

/// Leaves out all but a sample of each scene's training rooms, or training frames.
void cap_training_rooms(Split& split, std::size_t count, Seed seed);
void cap_training_frames(Split& split, std::size_t count, Seed seed);

/// Makes a random share of each training room's frames the test side, in place of the test rooms.
void hold_out_frames(Split& split, double share, Seed seed);

/// Spreads each scene's training rooms evenly over the folds.
void fold_by_room(Split& split, int folds, Seed seed);

/// Cuts each training room into runs of consecutive frames, one a fold.
void fold_by_frames(Split& split, int folds);

}  // namespace roomlab::corpus
