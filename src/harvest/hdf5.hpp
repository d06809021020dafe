#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <opencv2/core.hpp>
#include <string>
#include <vector>

namespace roomlab::harvest {

/// A MATLAB 7.3 file, which is HDF5 with the dimensions reversed. Unlike matio, this also reads copies
/// that other tools have written. Whatever is missing or of the wrong kind throws InputError.
class Hdf5File {
 public:
  explicit Hdf5File(std::filesystem::path path);

  std::vector<std::uint64_t> shape(const char* name) const;
  /// `count` steps along a variable's first dimension, one a row, as CV_8U, CV_16U or CV_32F.
  cv::Mat slices(const char* name, int first, int count, int type) const;
  /// A cell array of strings.
  std::vector<std::string> texts(const char* name) const;

 private:
  using Handle = std::shared_ptr<const std::int64_t>;

  /// Takes what a call returned, to close it later.
  Handle own(std::int64_t id, const char* name) const;
  void check(std::int64_t result, const char* name) const;

  std::filesystem::path path_;
  Handle file_;
};

}  // namespace roomlab::harvest
