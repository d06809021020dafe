#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace roomlab::corpus {

struct PictureSize {
  std::int64_t width = 0;
  std::int64_t height = 0;
};

/// What the header of a JPEG, PNG, BMP, TIFF, WebP or PNM file says, before any EXIF rotation. There is
/// none for other bytes. A small file can decode to gigabytes, and OpenCV cannot be asked beforehand.
std::optional<PictureSize> stated_picture_size(std::string_view bytes);

}  // namespace roomlab::corpus
