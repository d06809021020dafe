// The two LabelMes: MIT's web tool, which writes XML, and the labelme program, which writes JSON.

#include <boost/beast/core/detail/base64.hpp>

#include "corpus/json.hpp"
#include "corpus/pictures.hpp"
#include "corpus/readers.hpp"

namespace roomlab::corpus {
namespace {

std::string from_base64(const std::string& text) {
  namespace base64 = boost::beast::detail::base64;
  std::string bytes(base64::decoded_size(text.size()) + 3, 0);
  bytes.resize(base64::decode(bytes.data(), text.data(), text.size()).first);
  return bytes;
}

void add_shape(Entry& entry, const Json& shape, const std::filesystem::path& file,
               std::vector<Skipped>& skipped) {
  const std::string label = shape.at("label");
  const auto type = member_or<std::string>(shape, "shape_type", "polygon");
  std::vector<cv::Point2f> points;
  for (const Json& point : shape.at("points"))
    points.emplace_back(json_number(point.at(0)), json_number(point.at(1)));
  if (points.size() < 2 || type == "point" || type == "points" || type == "line" || type == "linestrip") {
    skipped.push_back({file, fmt::format("the {} '{}' encloses nothing", type, label)});
    return;
  }
  if (type == "circle") {  // Its centre, and a point on it.
    const auto radius = static_cast<float>(cv::norm(points[1] - points[0]));
    points = {points[0] - cv::Point2f(radius, radius), points[0] + cv::Point2f(radius, radius)};
  }
  entry.boxes.push_back({label, bounds_of(points)});
}

Entry read_labelme_json(const std::filesystem::path& file, std::vector<Skipped>& skipped) {
  const Json document = read_json(file);
  if (!document.contains("shapes")) throw BadFrame(file, "it has no 'shapes', so labelme did not write it");
  return about(file.string(), [&] {
    Entry entry{.colour = member_or<std::string>(document, "imagePath", ""),
                .embedded_colour = member_or<std::string>(document, "imageData", ""),
                .stated_size = json_size(document, "imageWidth", "imageHeight")};
    for (const Json& shape : document["shapes"]) add_shape(entry, shape, file, skipped);
    return entry;
  });
}

}  // namespace

Listing list_labelme(const Manifest& manifest) {
  const PictureFinder pictures(manifest.root, files_under(manifest.root / manifest.images));
  Listing listing;
  for (const std::filesystem::path& file : annotation_files(manifest, {".xml", ".json"})) {
    try {
      Entry entry =
          (has_extension(file, {".xml"}) ? read_labelme_xml : read_labelme_json)(file, listing.skipped);
      entry.colour = pictures.of(file, entry.colour.string());
      entry.embedded_colour = std::filesystem::exists(entry.colour) ? "" : from_base64(entry.embedded_colour);
      entry.side = side_of_folders(manifest.root, file);
      listing.entries.push_back(std::move(entry));
    } catch (const BadFrame& fault) {
      listing.skipped.push_back({fault.file, fault.reason});
    }
  }
  return listing;
}

}  // namespace roomlab::corpus
