#pragma once

#include <matio.h>

#include <filesystem>
#include <memory>
#include <opencv2/core.hpp>
#include <string>
#include <vector>

namespace roomlab::harvest {

/// A MATLAB 5 file. Whatever is missing or of the wrong kind throws InputError.
class MatlabFile {
 public:
  using Variable = std::shared_ptr<matvar_t>;

  explicit MatlabFile(std::filesystem::path path);

  Variable read(const char* name) const;
  const matvar_t& field(const Variable& structure, const char* name) const;

  /// A cell array of strings.
  std::vector<std::string> texts(const matvar_t& cells) const;
  /// A view of a matrix, transposed, since MATLAB stores columns.
  cv::Mat numbers(const matvar_t& matrix) const;

  [[noreturn]] void refuse(const std::string& cause) const;

 private:
  int opencv_type(const matvar_t& variable) const;

  std::filesystem::path path_;
  std::unique_ptr<mat_t, decltype(&Mat_Close)> file_;
};

}  // namespace roomlab::harvest
