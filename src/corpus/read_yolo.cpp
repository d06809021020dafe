// YOLO: a text file a picture, with one "class x y width height" line a box, in fractions of the picture.

#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "corpus/readers.hpp"
#include "roomlab/core/limits.hpp"
#include "roomlab/corpus/text.hpp"

namespace roomlab::corpus {
namespace {

struct YoloIndex {
  std::map<int, std::string> names{};
  std::map<std::filesystem::path, Side> sides{};  ///< Of pictures, or of folders that hold them.
};

/// Adds what "train: ..." or its like names: a folder, or a text file that lists pictures.
void add_yolo_side(YoloIndex& index, const std::filesystem::path& folder, std::string_view written,
                   Side side) {
  if (written.starts_with("../")) written.remove_prefix(3);  // As Roboflow writes it.
  const std::filesystem::path place = path_from(folder, written);
  if (!std::filesystem::is_regular_file(place)) {
    index.sides.emplace(place.has_filename() ? place : place.parent_path(), side);
    return;
  }
  read_lines(place, [&](std::string_view line, std::size_t) {
    index.sides.emplace(path_from(folder, trimmed(line)), side);
  });
}

/// YAML's aliases can repeat one long text any number of times.
std::string short_text(const YAML::Node& node) {
  constexpr std::size_t kLongest = 4096;
  if (node.Scalar().size() > kLongest)
    throw YAML::Exception(node.Mark(), fmt::format("a text is longer than {} bytes", kLongest));
  if (node.IsNull()) throw YAML::Exception(node.Mark(), "a name or place is empty");
  return node.as<std::string>();
}

YoloIndex read_yolo_yaml(const std::filesystem::path& file) {
  YoloIndex index;
  constexpr std::uintmax_t kLargestYaml = 4 * kMebibyte;
  open_file(file, kLargestYaml);
  std::string text;
  read_lines(file, [&](std::string_view line, std::size_t) { text.append(line).append("\n"); });
  try {
    const YAML::Node document = YAML::Load(text);
    for (const auto& name : document["names"]) {
      const bool is_map = document["names"].IsMap();
      index.names.emplace(is_map ? name.first.as<int>() : static_cast<int>(index.names.size()),
                          short_text(is_map ? name.second : name));
    }
    for (const char* side : {"train", "val", "test"}) {
      const YAML::Node places = document[side];
      if (!places || places.IsNull()) continue;
      const auto add = [&](const YAML::Node& place) {
        add_yolo_side(index, file.parent_path(), short_text(place), side_named(side));
      };
      if (!places.IsSequence()) add(places);
      for (const YAML::Node& place : places) add(place);
    }
  } catch (const YAML::DeepRecursion& error) {
    throw InputError("{}:{}: it is nested {} deep, which is too much", file.string(), error.mark.line + 1,
                     error.depth());
  } catch (const YAML::Exception& error) {
    throw InputError("{}:{}: {}", file.string(), error.mark.line + 1, error.msg);
  }
  return index;
}

YoloIndex read_yolo_index(const Manifest& manifest) {
  const std::vector<std::filesystem::path> files =
      annotation_files(manifest, {".yaml", ".yml", ".names", ".txt"});
  for (const std::filesystem::path& file : files) {
    if (!has_extension(file, {".yaml", ".yml"})) continue;
    if (YoloIndex index = read_yolo_yaml(file); !index.names.empty()) return index;
  }
  for (const std::filesystem::path& file : files) {
    if (file.filename() != "classes.txt" && file.extension() != ".names") continue;
    YoloIndex index;
    read_lines(file, [&](std::string_view line, std::size_t) {
      if (!trimmed(line).empty()) index.names.emplace(index.names.size(), trimmed(line));
    });
    return index;
  }
  throw InputError("{}: needs a data.yaml with 'names', or a classes.txt, to name its classes",
                   manifest.root.string());
}

/// A line of five numbers, or of six with a confidence, or a class and a polygon.
LabelledBox parse_yolo_box(std::string_view line, const YoloIndex& index, const std::string& where) {
  constexpr double kRounding = 0.01;
  const std::vector<std::string_view> words = split_words(line);
  const bool is_polygon = words.size() > 6;
  if (words.size() < 5 || (is_polygon && words.size() % 2 == 0)) {
    throw InputError("{}: a line is: class x y width height", where);
  }
  const double number = finite_number(words[0], where);
  const auto name = index.names.find(cv::saturate_cast<int>(number));
  if (name == index.names.end() || name->first != number) {
    throw InputError("{}: the class {} is not among the {} that have names", where, words[0],
                     index.names.size());
  }
  const auto fraction = [&](std::size_t i) {
    const double value = finite_number(words[i], where);
    if (value < -kRounding || value > 1 + kRounding) {
      throw InputError("{}: {} is not from 0 to 1; YOLO boxes are in fractions of the picture's size", where,
                       words[i]);
    }
    return static_cast<float>(value);
  };
  std::vector<cv::Point2f> points;
  for (std::size_t i = 1; i + 1 < words.size(); i += 2) points.emplace_back(fraction(i), fraction(i + 1));
  if (!is_polygon) points = {points[0] - points[1] / 2, points[0] + points[1] / 2};
  return {name->second, bounds_of(points)};
}

/// Under labels/ where the picture is under images/, or else beside it.
std::filesystem::path yolo_label_file(const std::filesystem::path& root, std::filesystem::path picture) {
  std::string name = "/" + name_under(root, picture.replace_extension(".txt"));
  const std::size_t images = name.rfind("/images/");
  if (images == std::string::npos || std::filesystem::exists(picture)) return picture;
  return path_from(root, name.replace(images + 1, 6, "labels").substr(1));
}

Side yolo_side(const YoloIndex& index, const std::filesystem::path& root,
               const std::filesystem::path& picture) {
  for (std::filesystem::path place = picture; place.has_relative_path(); place = place.parent_path()) {
    if (const auto side = index.sides.find(place); side != index.sides.end()) return side->second;
  }
  return side_of_folders(root, picture);
}

}  // namespace

Listing list_yolo(const Manifest& manifest) {
  const YoloIndex index = read_yolo_index(manifest);
  const std::vector<std::filesystem::path> files = files_under(manifest.root);
  Listing listing;
  for (const std::string& name : index.names | std::views::values) listing.objects.push_back(name);
  std::set<std::filesystem::path> used;
  for (const std::filesystem::path& picture : files_under(manifest.root / manifest.images)) {
    if (!is_picture(picture)) continue;
    Entry& entry = listing.entries.emplace_back(
        Entry{.colour = picture, .side = yolo_side(index, manifest.root, picture), .relative_boxes = true});
    const std::filesystem::path labels = yolo_label_file(manifest.root, picture);
    if (!std::filesystem::exists(labels)) continue;  // YOLO's tools take such a picture as a negative.
    used.insert(labels);
    read_lines(labels, [&](std::string_view line, std::size_t number) {
      if (trimmed(line).empty()) return;
      entry.boxes.push_back(parse_yolo_box(line, index, fmt::format("{}:{}", labels.string(), number)));
    });
  }
  if (used.empty() && !listing.entries.empty()) {
    throw InputError("{}: no picture has a label file, such as {}", manifest.root.string(),
                     name_under(manifest.root, yolo_label_file(manifest.root, listing.entries[0].colour)));
  }
  const auto has_side = [](const Entry& entry) { return entry.side != Side::unstated; };
  if (!index.sides.empty() && std::ranges::none_of(listing.entries, has_side)) {
    listing.skipped.push_back(
        {index.sides.begin()->first, "the YAML file names it as a side, but it holds no picture"});
  }
  for (const std::filesystem::path& file : files) {
    const bool is_label = file.extension() == ".txt" && file.filename() != "classes.txt" &&
                          ("/" + name_under(manifest.root, file)).find("/labels/") != std::string::npos;
    if (is_label && !used.contains(file)) listing.skipped.push_back({file, "it labels no picture"});
  }
  return listing;
}

}  // namespace roomlab::corpus
