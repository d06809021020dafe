#pragma once

#include <doctest/doctest.h>

#include <opencv2/imgcodecs.hpp>

#include "roomlab/corpus/import.hpp"
#include "support/support.hpp"

namespace roomlab::corpus {

inline std::string file_of(const cv::Mat& picture, const char* extension = ".png") {
  std::vector<uchar> bytes;
  cv::imencode(extension, picture, bytes);
  return {bytes.begin(), bytes.end()};
}

/// The message of the InputError that `body` throws.
std::string refusal(const auto& body) {
  try {
    body();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(nothing was refused)";
}

#define CHECK_HAS(text, part) \
  CHECK_MESSAGE(std::string(text).find(part) != std::string::npos, std::string(text))

/// A user's folder of files, and its manifest.
struct UserFolder {
  testing::Scratch scratch;
  Manifest manifest{.root = scratch / "root"};
  int pictures = 0;

  void write(const std::string& name, std::string_view bytes) const { scratch.write("root/" + name, bytes); }

  /// A picture unlike any other.
  void picture(const std::string& name, cv::Size size = {200, 100}) {
    const cv::Mat3b colour(size, cv::Vec3b(++pictures * 20, 100, 50));
    write(name, file_of(colour, std::filesystem::path(name).extension().c_str()));
  }

  void depth(const std::string& name, int value) const { write(name, file_of(cv::Mat1w(100, 200, value))); }

  void give_camera(float depth_scale) {
    manifest.sensor = {.camera = {{200, 200, 99.5, 49.5}}, .depth_scale = depth_scale};
  }

  StoredCorpus import(const std::string& format) {
    manifest.format = format;
    import_corpus(manifest, scratch / "corpus");
    return open_corpus(scratch / "corpus");
  }

  std::string refusal_of(const std::string& format) {
    return refusal([&] { import(format); });
  }
};

inline void check_box(const Box& box, const Box& expected, double tolerance = 1e-3) {
  INFO(box.x, " ", box.y, " ", box.width, " ", box.height);
  CHECK(cv::norm(cv::Vec4f(box.x, box.y, box.width, box.height),
                 cv::Vec4f(expected.x, expected.y, expected.width, expected.height),
                 cv::NORM_INF) < tolerance);
}

using Names = std::vector<std::string>;

}  // namespace roomlab::corpus
