#include "cli/room_inputs.hpp"

#include <algorithm>
#include <map>
#include <sstream>

#include "cli/folders.hpp"
#include "roomlab/corpus/import.hpp"
#include "roomlab/corpus/manifest.hpp"
#include "roomlab/engine/configure.hpp"

namespace roomlab::cli {
namespace {

namespace fs = std::filesystem;

Camera parse_camera(const std::string& text) {
  std::string spaced = text;
  std::ranges::replace(spaced, ',', ' ');
  std::istringstream numbers(spaced);
  Camera camera;
  std::string rest;
  if (!(numbers >> camera.fx >> camera.fy >> camera.cx >> camera.cy) || numbers >> rest ||
      std::min({camera.fx, camera.fy, camera.cx, camera.cy}) <= 0) {
    throw InputError("--camera is '{}', and must be four positive numbers of pixels: FX,FY,CX,CY", text);
  }
  return camera;
}

bool is_frame_file(const fs::path& file) { return corpus::is_picture(file) || corpus::is_point_cloud(file); }

corpus::Entry entry_of_file(const fs::path& file) {
  if (corpus::is_point_cloud(file) || file.parent_path().filename() == "depth")
    return {.id = file, .depth = file};
  return {.id = file, .colour = file};
}

/// Pictures and depth files belong together if their paths below the two folders differ only in extension.
corpus::Listing list_folder(const fs::path& folder, const fs::path& depth_folder) {
  const auto key = [](const fs::path& file, const fs::path& root) {
    return file.lexically_relative(root).replace_extension();
  };
  std::map<fs::path, fs::path> depths;
  if (!depth_folder.empty()) {
    if (!fs::is_directory(depth_folder))
      throw InputError("{}: --depth must be a folder, as {} is", depth_folder.string(), folder.string());
    for (const fs::path& file : corpus::files_under(depth_folder)) {
      if (is_frame_file(file)) depths.emplace(key(file, depth_folder), file);
    }
  }
  corpus::Listing listing;
  for (const fs::path& file : corpus::files_under(folder)) {
    if (!is_frame_file(file)) continue;
    corpus::Entry& entry = listing.entries.emplace_back(entry_of_file(file));
    if (const auto depth = depths.find(key(file, folder)); depth != depths.end()) entry.depth = depth->second;
  }
  if (listing.entries.empty()) throw InputError("{}: holds no picture", folder.string());
  if (!depth_folder.empty() &&
      std::ranges::all_of(listing.entries, &fs::path::empty, &corpus::Entry::depth)) {
    throw InputError("{}: no depth file is named like a picture in {}", depth_folder.string(),
                     folder.string());
  }
  return listing;
}

}  // namespace

void RoomInputs::describe(Command::Flags flags) {
  using boost::program_options::bool_switch;
  using boost::program_options::value;
  flags("depth", value(&depth_)->value_name("PATH"),
        "The picture's depth, or a folder of depth files named like the pictures.");
  flags("camera", value(&camera_)->value_name("FX,FY,CX,CY"),
        "In pixels. Depth needs it, and it helps without.");
  flags("depth-scale",
        value<float>()->value_name("N")->notifier([this](float scale) { depth_scale_ = scale; }),
        "The units of a depth picture that make a metre: 1000 for millimetres.");
  flags("radial", bool_switch(&radial_), "Depth is the distance to the camera, not along its axis.");
  flags("manifest", value(&manifest_)->value_name("NAME"),
        "Take the camera, distortion and depth scale from a corpus manifest.");
}

void RoomInputs::settle(std::size_t operands) {
  if (!depth_.empty() && operands > 1)
    throw InputError("--depth goes with one picture or folder, not {}", operands);
  if (!manifest_.empty()) {
    const engine::Environment environment = Folders().environment();
    corpus::Manifest manifest;
    OptionList options;
    manifest.describe(options, corpus::format_names());
    engine::read_options(environment.find("corpora", manifest_, {.file = "--manifest"}), options,
                         environment);
    sensor_ = manifest.sensor;
    max_time_gap_ = manifest.max_time_gap;
  }
  if (!camera_.empty()) sensor_.camera.pinhole = parse_camera(camera_);
  if (depth_scale_) sensor_.depth_scale = depth_scale_;
  sensor_.radial_depth = sensor_.radial_depth || radial_;
  sensor_.max_side = 16384;  // Boxes are then in the pixels of the user's own file.
  validate(sensor_);
  sensor_.check();
}

RoomInput RoomInputs::list(const fs::path& operand) const {
  if (!fs::exists(operand)) throw InputError("{}: there is no such file or folder", operand.string());
  if (!fs::is_directory(operand)) {
    corpus::Entry entry = entry_of_file(operand);
    if (!depth_.empty()) entry.depth = depth_;
    return {{.entries = {entry}}};
  }
  if (depth_.empty() && fs::exists(operand / "rgb.txt"))
    return {corpus::list_sequence(operand, max_time_gap_), true};
  if (depth_.empty() && fs::is_directory(operand / "rgb") && fs::is_directory(operand / "depth")) {
    return {list_folder(operand / "rgb", operand / "depth")};
  }
  return {list_folder(operand, depth_)};
}

Frame RoomInputs::load(const corpus::Entry& entry) const {
  if (!entry.depth.empty() && !corpus::is_point_cloud(entry.depth) &&
      !(sensor_.depth_scale && sensor_.camera.pinhole.known())) {
    throw InputError("{}: depth needs --camera FX,FY,CX,CY and --depth-scale N, or --manifest NAME",
                     entry.depth.string());
  }
  Frame frame = corpus::load_frame(entry.colour, entry.depth, sensor_);
  corpus::check_depth_range(corpus::median_depth(frame.depth), sensor_, entry.depth);
  const Camera& camera = frame.camera;
  const cv::Size size = frame.size();
  // The optical axis is near the middle of any real picture, so this catches the camera of another
  // resolution.
  if (camera.known() &&
      std::max(std::abs(camera.cx / size.width - 0.5F), std::abs(camera.cy / size.height - 0.5F)) > 0.2F) {
    throw corpus::BadFrame(
        entry.colour.empty() ? entry.depth : entry.colour,
        fmt::format("it is {}x{}, but the camera's centre is at ({}, {}); give the camera for this size",
                    size.width, size.height, camera.cx, camera.cy));
  }
  return frame;
}

}  // namespace roomlab::cli
