#include <nlohmann/json.hpp>
#include <set>

#include "harvest/matlab.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/harvest/convert.hpp"

namespace roomlab::harvest {
namespace {

/// The index leaves many scenes unnamed, but a photo's folder names them all: ".../k/kitchen". A last
/// folder that means nothing alone keeps its parent: ".../garage/indoor" is "garage_indoor".
std::string scene_of_folder(const std::filesystem::path& folder) {
  const std::string last = folder.filename();
  static const std::set<std::string> kQualifiers{"home", "indoor", "interior", "outdoor", "public"};
  return kQualifiers.contains(last) ? folder.parent_path().filename().string() + "_" + last : last;
}

}  // namespace

void convert_ade20k(const std::filesystem::path& index, const std::filesystem::path& lines) {
  const MatlabFile file(index);
  const MatlabFile::Variable fields = file.read("index");
  const std::vector<std::string> photos = file.texts(file.field(fields, "filename"));
  const std::vector<std::string> folders = file.texts(file.field(fields, "folder"));
  const std::vector<std::string> objects = file.texts(file.field(fields, "objectnames"));
  const cv::Mat1f presence = file.numbers(file.field(fields, "objectPresence"));
  if (presence.rows != std::ssize(photos) || presence.cols != std::ssize(objects) ||
      folders.size() != photos.size()) {
    file.refuse("its lists differ in length");
  }
  std::string text;
  for (int photo = 0; photo < presence.rows; ++photo) {
    nlohmann::json tags{scene_of_folder(folders[photo])};
    for (int object = 0; object < presence.cols; ++object) {
      // A name is followed by its synonyms: "sofa, couch, lounge".
      if (presence(photo, object) > 0) tags.push_back(objects[object].substr(0, objects[object].find(',')));
    }
    const std::string name = std::filesystem::path(photos[photo]).stem();
    text += nlohmann::json{{"id", name.substr(name.find('_') + 1)}, {"tags", tags}}.dump() + "\n";
  }
  write_file(lines, text);
}

}  // namespace roomlab::harvest
