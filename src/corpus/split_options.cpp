#include "roomlab/corpus/split.hpp"

namespace roomlab::corpus {

void SplitOptions::describe(OptionList& list) {
  list.add("scenes", scenes, "The scene classes, in order; empty for all.");
  list.add("objects", objects, "The object classes, in order; empty for all.");
  list.choice(
      "others", others,
      {{"drop", Others::drop}, {"pool", Others::pool}, {"train", Others::train}, {"keep", Others::keep}},
      "Frames of other scenes: dropped; pooled into one more class; kept without a scene if they "
      "train, as material for detectors; or all kept without a scene.");
  list.add("pool_name", pool_name, "The name of the pooled class.");
  list.add("own_split", own_split, "Whether to keep the corpus's own split, if it has one.");
  list.add("test_share", test_share, "Otherwise, the share of each scene's frames whose rooms test.")
      .within(0, 1);
  list.add("resample", resample,
           "Whether the seed chooses those rooms and the folds. If not, they are fixed.");
  list.add("train_rooms", train_rooms, "The most training rooms of a scene, drawn by the seed; 0 for all.")
      .at_least(0);
  list.add("train_frames", train_frames, "The most training frames of a scene, drawn by the seed; 0 for all.")
      .at_least(0);
  list.choice("protocol", protocol,
              {{"new_rooms", Protocol::new_rooms}, {"known_rooms", Protocol::known_rooms}},
              "Test on other rooms, or on frames held out of the training rooms (Wachsmuth's \"recog\").");
  list.add("held_out", held_out, "With known_rooms, the share of each room's frames that test.")
      .within(0.001, 0.999);
  list.add("folds", folds, "Cross-validation folds of the training frames.").within(2, 100);
  list.choice("fold_by", fold_by, {{"room", FoldBy::room}, {"frames", FoldBy::frames}},
              "Folds hold whole rooms, or runs of consecutive frames, which suits one training room a scene "
              "but flatters out-of-fold figures. known_rooms always uses frames.");
  list.choice("duplicates", duplicates, {{"refuse", Duplicates::refuse}, {"drop", Duplicates::drop}},
              "A picture on both sides is refused, or dropped from the training side.");
}

}  // namespace roomlab::corpus
