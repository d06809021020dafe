#include "corpus/capture.hpp"

#include <cmath>
#include <numbers>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "corpus/clouds.hpp"
#include "corpus/encoding.hpp"
#include "corpus/lens.hpp"
#include "corpus/readers.hpp"
#include "roomlab/core/limits.hpp"

namespace roomlab::corpus {
namespace {

/// Runs `body`, and makes any fault that it finds the fault of this file.
auto blaming(const std::filesystem::path& path, const auto& body) {
  try {
    return body();
  } catch (const InputError& error) {
    std::string_view cause = error.what();
    if (cause.starts_with(path.string() + ": ")) cause.remove_prefix(path.native().size() + 2);
    throw BadFrame(path, std::string(cause));
  }
}

std::string read_frame_file(const std::filesystem::path& path) {
  constexpr std::uintmax_t kLargestFrameFile = 512 * kMebibyte;
  if (std::error_code error; !std::filesystem::exists(path, error))
    throw BadFrame(path, "there is no such file");
  if (!std::filesystem::is_regular_file(path)) throw BadFrame(path, "it is not a plain file");
  return blaming(path, [&] { return read_file(path, kLargestFrameFile); });
}

/// libjpeg fills a file that was cut short with grey, and OpenCV calls that success.
bool is_cut_jpeg(std::string_view bytes) {
  return bytes.starts_with("\xFF\xD8") && bytes.find("\xFF\xD9", bytes.find("\xFF\xDA")) == std::string::npos;
}

/// By the bit depth and colour type in its header.
bool is_16_bit_grey_png(std::string_view bytes) {
  return bytes.size() > 25 && bytes.starts_with("\x89PNG") && bytes[24] == 16 && bytes[25] == 0;
}

cv::Mat decode_picture(std::string_view bytes, int flags, const std::filesystem::path& path) {
  if (bytes.empty()) throw BadFrame(path, "it is empty");
  if (is_cut_jpeg(bytes)) throw BadFrame(path, "the file is cut short");
  return blaming(path, [&] { return decode_file(bytes, flags); });
}

/// The lens of the depth camera, as far as the manifest gives it.
const Lens& stated_depth_lens(const Sensor& sensor) {
  return sensor.depth_camera.lens.pinhole.known() ? sensor.depth_camera.lens : sensor.camera;
}

Lens read_depth_picture(const std::filesystem::path& path, const Sensor& sensor, Capture& captured) {
  std::string bytes = read_frame_file(path);
  const cv::Mat stored = decode_picture(bytes, cv::IMREAD_UNCHANGED, path);
  if (stored.type() != CV_16UC1) {
    throw InputError("{}: has {} channel(s) of {} bits, but depth needs one of 16 bits; it may be a preview",
                     path.string(), stored.channels(), 8 * stored.elemSize1());
  }
  if (!sensor.depth_scale) {
    throw InputError(
        "{}: depth needs 'depth_scale', the number of its units in a metre (1000 for millimetres)",
        path.string());
  }
  if (!sensor.camera.pinhole.known()) {
    throw InputError("{}: depth needs the camera's fx, fy, cx and cy", path.string());
  }
  captured.frame.depth = in_units(stored, *sensor.depth_scale);
  if (bytes.starts_with("\x89PNG")) captured.depth_file = {std::move(bytes), *sensor.depth_scale};
  return stated_depth_lens(sensor);
}

Lens read_cloud(const std::filesystem::path& path, const Sensor& sensor, Frame& frame) {
  const auto parse = has_extension(path, {".pcd"}) ? parse_pcd : parse_swissranger;
  const OrganisedCloud cloud = parse(read_frame_file(path), path);
  blaming(path, [&] { check_picture_size(cloud.points.cols, cloud.points.rows); });
  cv::extractChannel(cloud.points, frame.depth, 2);
  frame.depth = in_units(cv::abs(frame.depth), sensor.depth_scale.value_or(1));  // Some clouds look along -z.
  frame.amplitude = cloud.amplitude;
  if (frame.colour.empty() && !sensor.depth_camera.lens.pinhole.known()) frame.colour = cloud.colour;
  if (stated_depth_lens(sensor).pinhole.known()) return stated_depth_lens(sensor);
  if (const std::optional<Lens> lens = fit_lens(cloud.points)) return *lens;
  throw BadFrame(path, "no camera can be worked out from its points; give the camera's fx, fy, cx and cy");
}

/// Reads depth, and brings it into the view of the frame's pinhole camera.
void add_depth(const std::filesystem::path& path, const Sensor& sensor, Capture& captured) {
  Frame& frame = captured.frame;
  const bool is_cloud = is_point_cloud(path);
  const Lens lens = is_cloud ? read_cloud(path, sensor, frame) : read_depth_picture(path, sensor, captured);
  blaming(path, [&] { check_camera(lens.pinhole, frame.depth.size()); });
  const bool is_radial = sensor.radial_depth && !is_cloud;
  const bool is_apart = sensor.depth_camera.lens.pinhole.known() && !frame.colour.empty();
  if (is_radial || is_apart || !lens.distortion.empty()) captured.depth_file = {};

  frame.depth = undistorted(frame.depth, lens, cv::INTER_NEAREST);
  frame.amplitude = undistorted(frame.amplitude, lens, cv::INTER_NEAREST);
  if (is_radial) frame.depth = axial_from_radial(frame.depth, lens.pinhole);
  if (is_apart) {
    align_with_colour(frame, sensor.depth_camera);
  } else {
    captured.lens = lens;
    frame.camera = lens.pinhole;
  }
  if (frame.depth.size() != frame.size()) {
    throw BadFrame(
        path,
        fmt::format("it is {}x{}, but the picture is {}x{}; if two cameras took them, give [depth_camera]",
                    frame.depth.cols, frame.depth.rows, frame.colour.cols, frame.colour.rows));
  }
}

void shrink(Capture& captured, int max_side) {
  Frame& frame = captured.frame;
  const cv::Size from = frame.size();
  const double factor = static_cast<double>(max_side) / std::max(from.width, from.height);
  if (factor >= 1) return;
  const cv::Size to(std::max(1, cvRound(from.width * factor)), std::max(1, cvRound(from.height * factor)));
  const auto resize = [&](cv::Mat& picture, int interpolation) {
    if (!picture.empty()) cv::resize(picture, picture, to, 0, 0, interpolation);
  };
  resize(frame.colour, cv::INTER_AREA);
  resize(frame.amplitude, cv::INTER_AREA);
  resize(frame.depth, cv::INTER_NEAREST_EXACT);  // A mean across an edge would be a point in mid-air.
  if (frame.camera.known()) {
    frame.camera = frame.camera.scaled(static_cast<float>(to.width) / from.width,
                                       static_cast<float>(to.height) / from.height);
  }
  captured.colour_file.clear();
  captured.depth_file = {};
}

std::optional<Floor> stated_floor(const Sensor& sensor) {
  if (!sensor.camera_height) return std::nullopt;
  const float pitch = sensor.camera_pitch * std::numbers::pi_v<float> / 180;
  return Floor{{0, -std::cos(pitch), -std::sin(pitch)}, *sensor.camera_height};
}

}  // namespace

Capture capture(const Entry& entry, const Sensor& sensor) {
  Capture captured{.frame = {.camera = sensor.camera.pinhole, .floor = stated_floor(sensor)},
                   .lens = sensor.camera};
  Frame& frame = captured.frame;
  if (!entry.colour.empty()) {
    captured.colour_file =
        entry.embedded_colour.empty() ? read_frame_file(entry.colour) : entry.embedded_colour;
    if (is_16_bit_grey_png(captured.colour_file)) {
      throw BadFrame(entry.colour, "it looks like depth, which belongs in a folder or column called depth");
    }
    frame.colour = decode_picture(captured.colour_file, cv::IMREAD_COLOR, entry.colour);
    if (frame.camera.known()) blaming(entry.colour, [&] { check_camera(frame.camera, frame.size()); });
  }
  if (!entry.depth.empty()) add_depth(entry.depth, sensor, captured);
  if (!captured.lens.distortion.empty()) captured.colour_file.clear();
  frame.colour = undistorted(frame.colour, captured.lens, cv::INTER_LINEAR);
  captured.original_size = frame.size();
  shrink(captured, sensor.max_side);
  return captured;
}

EncodedFrame encode(Capture captured) {
  constexpr int kJpegQuality = 95;
  const Frame& frame = captured.frame;
  if (captured.colour_file.empty()) captured.colour_file = encode_colour(frame.colour, kJpegQuality);
  if (captured.depth_file.png.empty()) captured.depth_file = encode_measure(frame.depth, kFinestDepthScale);
  return {std::move(captured.colour_file), std::move(captured.depth_file),
          encode_measure(frame.amplitude, kFinestAmplitudeScale), frame.camera, frame.floor};
}

Frame load_frame(const std::filesystem::path& colour, const std::filesystem::path& depth,
                 const Sensor& sensor) {
  sensor.check();
  return capture({.colour = colour, .depth = depth}, sensor).frame;
}

}  // namespace roomlab::corpus
