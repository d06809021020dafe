#pragma once

// How large an input may be. docs/limits.md lists every limit of the product.

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>

#include "roomlab/core/camera.hpp"

namespace roomlab {

inline constexpr std::uintmax_t kMebibyte = 1 << 20;
/// Of a file that is read into memory whole, as read_file does.
inline constexpr std::uintmax_t kLargestWholeFile = 2048 * kMebibyte;
inline constexpr std::uintmax_t kAnyFileSize = UINTMAX_MAX;

/// Opens a file or a pipe. Throws InputError, with the path and the cause, for a folder, for a device,
/// which may never end, and for a file of more than `largest` bytes.
std::ifstream open_file(const std::filesystem::path& path, std::uintmax_t largest);

/// read_file, with another limit.
std::string read_file(const std::filesystem::path& path, std::uintmax_t largest);

/// Throws InputError if a picture has more than 250 million pixels, or 30,000 on a side.
void check_picture_size(std::int64_t width, std::int64_t height);

/// Throws InputError for a focal length or an optical axis that no picture of this size can have.
void check_camera(const Camera& camera, cv::Size picture);

}  // namespace roomlab
