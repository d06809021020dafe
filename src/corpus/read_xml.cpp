// Pascal VOC, and the XML files of MIT's LabelMe.

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <pugixml.hpp>

#include "corpus/pictures.hpp"
#include "corpus/readers.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/corpus/text.hpp"

namespace roomlab::corpus {
namespace {

class XmlFile {
 public:
  explicit XmlFile(std::filesystem::path path) : path_(std::move(path)), text_(read_file(path_)) {
    const pugi::xml_parse_result parsed = document_.load_buffer(text_.data(), text_.size());
    if (!parsed)
      throw InputError("{}: is not well-formed XML: {}", where(parsed.offset), parsed.description());
    if (!annotation()) throw InputError("{}: has no <annotation>", where(0));
  }

  pugi::xml_node annotation() const { return document_.child("annotation"); }

  std::string text(pugi::xml_node parent, const char* name) const {
    const std::string_view value = trimmed(parent.child_value(name));
    if (value.empty())
      throw InputError("{}: <{}> needs <{}>", where(parent.offset_debug()), parent.name(), name);
    return std::string(value);
  }

  cv::Point2f point(pugi::xml_node parent, const char* x, const char* y) const {
    const auto number = [&](const char* name) {
      const std::string digits = text(parent, name);
      const std::optional<double> value = parse_number(digits);
      if (value && std::isfinite(*value)) return static_cast<float>(*value);
      throw InputError("{}: '{}' is not a number", where(parent.child(name).offset_debug()), digits);
    };
    return {number(x), number(y)};
  }

  /// It counts lines from the start, so it is for faults only.
  std::string where(std::ptrdiff_t offset) const {
    const std::string_view before = std::string_view(text_).substr(0, std::max<std::ptrdiff_t>(offset, 0));
    return fmt::format("{}:{}", path_.string(), 1 + std::ranges::count(before, '\n'));
  }

 private:
  std::filesystem::path path_;
  std::string text_;
  pugi::xml_document document_;
};

bool xml_flag(pugi::xml_node parent, const char* name) {
  const std::string_view value = trimmed(parent.child_value(name));
  return value == "1" || value == "true" || value == "True";
}

Entry read_voc_file(const std::filesystem::path& file, const PictureFinder& pictures) {
  const XmlFile xml(file);
  const pugi::xml_node size = xml.annotation().child("size");
  Entry entry{.colour = pictures.of(file, trimmed(xml.annotation().child_value("filename"))),
              .stated_size = {size.child("width").text().as_int(), size.child("height").text().as_int()}};
  // Only direct children: the <part>s of an object have boxes too, but are not objects.
  for (const pugi::xml_node object : xml.annotation().children("object")) {
    const pugi::xml_node corners = object.child("bndbox");
    if (!corners) throw InputError("{}: <object> needs <bndbox>", xml.where(object.offset_debug()));
    // VOC counts pixels from 1, and a box includes its last.
    const Box box =
        bounds_of(std::array{xml.point(corners, "xmin", "ymin"), xml.point(corners, "xmax", "ymax")});
    entry.boxes.push_back({xml.text(object, "name"),
                           {box.x - 1, box.y - 1, box.width + 1, box.height + 1},
                           xml_flag(object, "difficult")});
  }
  return entry;
}

/// The sides that ImageSets/Main gives, by the annotation's name. "trainval" yields to "train" and "val".
std::map<std::filesystem::path, Side> read_image_sets(const std::vector<std::filesystem::path>& files) {
  std::map<std::filesystem::path, Side> sides;
  for (const std::string name : {"trainval", "train", "val", "test"}) {
    for (const std::filesystem::path& file : files) {
      if (!file.native().ends_with("ImageSets/Main/" + name + ".txt")) continue;
      read_lines(file, [&](std::string_view line, std::size_t) { sides[trimmed(line)] = side_named(name); });
    }
  }
  return sides;
}

}  // namespace

Listing list_voc(const Manifest& manifest) {
  const PictureFinder pictures(manifest.root, files_under(manifest.root / manifest.images));
  const std::map<std::filesystem::path, Side> sides = read_image_sets(files_under(manifest.root));
  Listing listing;
  for (const std::filesystem::path& file : annotation_files(manifest, {".xml"})) {
    Entry& entry = listing.entries.emplace_back(read_voc_file(file, pictures));
    const auto listed = sides.find(file.stem());
    entry.side = listed == sides.end() ? side_of_folders(manifest.root, file) : listed->second;
  }
  return listing;
}

Entry read_labelme_xml(const std::filesystem::path& file, std::vector<Skipped>& skipped) {
  const XmlFile xml(file);
  const pugi::xml_node size = xml.annotation().child("imagesize");
  Entry entry{.colour = trimmed(xml.annotation().child_value("filename")),
              .stated_size = {size.child("ncols").text().as_int(), size.child("nrows").text().as_int()}};
  for (const pugi::xml_node object : xml.annotation().children("object")) {
    if (xml_flag(object, "deleted")) continue;
    std::vector<cv::Point2f> points;
    for (const pugi::xml_node point : object.child("polygon").children("pt"))
      points.push_back(xml.point(point, "x", "y"));
    if (const pugi::xml_node box = object.child("segm").child("box")) {
      points = {xml.point(box, "xmin", "ymin"), xml.point(box, "xmax", "ymax")};
    }
    if (object.child("bndbox"))
      throw InputError("{}: has <bndbox>, so its format is \"voc\"", xml.where(object.offset_debug()));
    const std::string_view name = trimmed(object.child_value("name"));
    if (name.empty() || points.empty()) {
      skipped.push_back({file, "an object has no name or no outline"});
    } else {
      entry.boxes.push_back({std::string(name), bounds_of(points)});
    }
  }
  return entry;
}

}  // namespace roomlab::corpus
