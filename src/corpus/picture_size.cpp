#include "corpus/picture_size.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <stdexcept>

namespace roomlab::corpus {
namespace {

using namespace std::string_view_literals;

/// Reads whole numbers of one byte order. Past the end of the file it throws std::out_of_range.
struct HeaderNumbers {
  std::string_view bytes;
  bool is_big_endian;

  std::int64_t operator()(std::size_t place, std::size_t size) const {
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < size; ++i)
      number = number << 8 | static_cast<std::uint8_t>(bytes.at(place + (is_big_endian ? i : size - 1 - i)));
    return static_cast<std::int64_t>(std::min<std::uint64_t>(number, INT64_MAX / 2));
  }
};

/// Steps over segments, among them thumbnails, to the start of the frame. Like libjpeg, it ignores stray
/// bytes.
PictureSize jpeg_size(const HeaderNumbers& number) {
  for (std::size_t at = 2;; ++at) {
    const std::int64_t marker = number(at, 2);
    const bool has_length = marker > 0xFF01 && marker < 0xFFFF && (marker < 0xFFD0 || marker > 0xFFD9);
    if (!has_length) continue;
    if (marker >> 4 == 0xFFC && marker != 0xFFC4 && marker != 0xFFCC)
      return {number(at + 7, 2), number(at + 5, 2)};
    at += 1 + number(at + 2, 2);
  }
}

PictureSize bmp_size(const HeaderNumbers& number) {
  if (number(14, 4) == 12) return {number(18, 2), number(20, 2)};
  const std::int64_t height = static_cast<std::int32_t>(number(22, 4));  // Negative if the top row is first.
  return {number(18, 4), std::abs(height)};
}

/// The first directory's entries are a tag, a type, a count and a value. BigTIFF has wider fields.
PictureSize tiff_size(const HeaderNumbers& number) {
  const std::size_t word = number(2, 2) == 43 ? 8 : 4;
  const std::size_t count_size = word == 8 ? 8 : 2;
  const std::size_t directory = number(word, word);
  PictureSize size;
  for (std::int64_t i = 0; i < number(directory, count_size); ++i) {
    const std::size_t entry = directory + count_size + i * (4 + 2 * word);
    const std::int64_t tag = number(entry, 2);
    const bool is_width = tag == 256 || tag == 322;  // Of the picture or of a tile, which is decoded whole.
    if (!is_width && tag != 257 && tag != 323) continue;
    const std::int64_t type = number(entry + 2, 2);
    if (type != 3 && type != 4 && (type != 16 || word != 8)) return {};
    std::int64_t& side = is_width ? size.width : size.height;
    side = std::max(side, number(entry + 4 + word, type == 3 ? 2 : type == 4 ? 4 : 8));
  }
  return size;
}

PictureSize webp_size(const HeaderNumbers& number) {
  constexpr int kSide = 0x3FFF;
  const std::string_view chunk = number.bytes.substr(8, 8);
  if (chunk == "WEBPVP8 ") return {number(26, 2) & kSide, number(28, 2) & kSide};
  if (chunk == "WEBPVP8L") return {1 + (number(21, 4) & kSide), 1 + (number(21, 4) >> 14 & kSide)};
  if (chunk == "WEBPVP8X") return {1 + number(24, 3), 1 + number(27, 3)};
  return {};
}

PictureSize pnm_size(std::string_view text) {
  constexpr auto kSpaces = " \t\n\v\f\r"sv;
  PictureSize size;
  for (std::int64_t* side : {&size.width, &size.height}) {
    while ((text = text.substr(text.find_first_not_of(kSpaces))).starts_with('#'))
      text = text.substr(text.find_first_of("\r\n"));
    text.remove_prefix(std::from_chars(text.data(), text.data() + text.size(), *side).ptr - text.data());
    if (kSpaces.find(text.at(0)) == std::string_view::npos) return {};
  }
  return size;
}

PictureSize size_in_header(std::string_view bytes) {
  const HeaderNumbers big{bytes, true};
  const HeaderNumbers little{bytes, false};
  const std::string_view two = bytes.substr(0, 2);
  const std::string_view four = bytes.substr(0, 4);
  if (bytes.starts_with("\xFF\xD8\xFF")) return jpeg_size(big);
  if (bytes.starts_with("\x89PNG\r\n\x1A\n\0\0\0\rIHDR"sv)) return {big(16, 4), big(20, 4)};
  if (two == "BM") return bmp_size(little);
  if (four == "II*\0"sv || four == "II+\0"sv) return tiff_size(little);
  if (four == "MM\0*"sv || four == "MM\0+"sv) return tiff_size(big);
  if (four == "RIFF") return webp_size(little);
  return two >= "P1" && two <= "P6" ? pnm_size(bytes.substr(2)) : PictureSize{};
}

}  // namespace

std::optional<PictureSize> stated_picture_size(std::string_view bytes) {
  try {
    const PictureSize size = size_in_header(bytes);
    return size.width > 0 && size.height > 0 ? std::optional(size) : std::nullopt;
  } catch (const std::out_of_range&) {
    return std::nullopt;
  }
}

}  // namespace roomlab::corpus
