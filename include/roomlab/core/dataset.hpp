#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "roomlab/core/box.hpp"
#include "roomlab/core/frame.hpp"

namespace roomlab {

/// A labelled object in a frame.
struct Annotation {
  int object = 0;  ///< Index into Dataset::objects.
  Box box{};
  bool ignored = false;  ///< Too small or hidden to train on, or to count as a miss.
};

/// What is known of a frame besides its pixels.
struct Record {
  std::string id{};
  std::string room{};  ///< Frames of one room are not independent, so they share a split and a fold.
  int scene = -1;      ///< Index into Dataset::scenes; -1 if unknown or withheld.
  int fold = -1;       ///< The cross-validation fold of a training frame; -1 for a test frame.
  std::vector<Annotation> annotations{};
  std::vector<std::string> tags{};  ///< Words attached to the whole picture.
  std::string caption{};
  std::optional<double> time{};  ///< Seconds, in a sequence.
  std::optional<Pose> pose{};

  bool is_training() const { return fold >= 0; }
};

/// Frames as the methods see them: labels in memory, pixels decoded on demand.
struct Dataset {
  std::vector<std::string> scenes{};
  std::vector<std::string> objects{};
  std::vector<Record> records{};
  /// Decodes the frame of records[i]. Safe to call from several threads.
  std::function<Frame(std::size_t i)> load{};

  std::size_t size() const { return records.size(); }
  int fold_count() const;
};

}  // namespace roomlab
