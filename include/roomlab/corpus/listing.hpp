#pragma once

// What the annotation files of any format say, before a picture has been opened.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "roomlab/core/box.hpp"
#include "roomlab/core/camera.hpp"
#include "roomlab/corpus/store.hpp"

namespace roomlab::corpus {

enum class Side { unstated, train, validation, test };

struct LabelledBox {
  std::string label{};
  Box box{};
  bool ignored = false;
};

struct Entry {
  std::string id{};
  std::filesystem::path colour{};
  std::filesystem::path depth{};
  std::string embedded_colour{};  ///< The bytes of a picture that its annotation file holds.
  std::string scene{};
  std::string room{};  ///< If empty, the frame is a room of its own.
  Side side = Side::unstated;
  std::vector<LabelledBox> boxes{};
  bool relative_boxes = false;  ///< Boxes are in fractions of the picture's size.
  cv::Size stated_size{};       ///< What the boxes were drawn on, if the annotation says.
  std::vector<std::string> tags{};
  std::string caption{};
  std::optional<double> time{};
  std::optional<Pose> pose{};

  const std::filesystem::path& file() const { return colour.empty() ? depth : colour; }
};

struct Listing {
  std::vector<std::string> objects{};  ///< Classes that the files declare, in their order.
  std::vector<Entry> entries{};
  std::vector<Skipped> skipped{};
};

/// The files under a folder, in natural order ("2.png" before "10.png"), hidden ones aside.
std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder);

/// The frames of a recording in TUM layout (rgb.txt, depth.txt and perhaps groundtruth.txt), in order
/// of time. Colour and depth are paired one to one by nearest time, within `max_gap` seconds.
Listing list_sequence(const std::filesystem::path& folder, double max_gap = 0.02);

}  // namespace roomlab::corpus
