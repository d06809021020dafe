#include <lzf.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <map>

#include "corpus/clouds.hpp"
#include "roomlab/corpus/sensor.hpp"
#include "roomlab/corpus/text.hpp"

namespace roomlab::corpus {
namespace {

constexpr std::size_t kMostPoints = std::size_t{1} << 24;

struct PcdField {
  std::string_view name;
  char type = 'F';
  std::size_t size = 4;
  std::size_t offset = 0;  ///< Bytes before it in a point.
  std::size_t column = 0;  ///< Numbers before it in a line of text.
  std::size_t count = 1;
};

struct PcdHeader {
  std::vector<PcdField> fields;
  std::size_t width = 0;
  std::size_t height = 0;
  std::size_t point_size = 0;
  std::size_t columns = 0;
  std::string_view encoding;
  std::string_view data;

  std::size_t points() const { return width * height; }
  const PcdField* field(std::string_view name) const {
    const auto found = std::ranges::find(fields, name, &PcdField::name);
    return found == fields.end() ? nullptr : &*found;
  }
};

PcdHeader parse_pcd_header(std::string_view bytes) {
  std::map<std::string_view, std::vector<std::string_view>> lines;
  while (!lines.contains("DATA")) {
    const std::size_t end = bytes.find('\n');
    if (end == std::string::npos) throw InputError("it has no PCD header that ends in a DATA line");
    const std::vector<std::string_view> words = split_words(bytes.substr(0, end));
    if (!words.empty()) lines[words[0]].assign(words.begin() + 1, words.end());
    bytes.remove_prefix(end + 1);
  }
  const auto word = [&](const char* key, std::size_t i) {
    if (i >= lines[key].size()) throw InputError("its header's {} is missing or too short", key);
    return lines[key][i];
  };
  const auto whole = [&](const char* key, std::size_t i, std::size_t most) {
    const double number = finite_number(word(key, i), key);
    if (number < 1 || number > static_cast<double>(most))
      throw InputError("its {} must be from 1 to {}", key, most);
    return static_cast<std::size_t>(number);
  };
  PcdHeader header{.fields = {},
                   .width = whole("WIDTH", 0, kMostPoints),
                   .height = whole("HEIGHT", 0, kMostPoints),
                   .encoding = word("DATA", 0),
                   .data = bytes};
  for (std::size_t i = 0; i < lines["FIELDS"].size(); ++i) {
    const PcdField& field = header.fields.emplace_back(
        PcdField{word("FIELDS", i), word("TYPE", i)[0], whole("SIZE", i, 8), header.point_size,
                 header.columns, lines.contains("COUNT") ? whole("COUNT", i, 1024) : 1});
    header.point_size += field.size * field.count;
    header.columns += field.count;
  }
  if (header.height == 1)
    throw InputError("it is not organised: its HEIGHT is 1, so it has no grid of pixels");
  if (header.points() > kMostPoints) throw InputError("it has more than {} points", kMostPoints);
  return header;
}

template <class T>
T unaligned(const char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

bool is_packed_colour(const PcdField& field) { return field.name == "rgb" || field.name == "rgba"; }

/// One field's value at each point. A packed colour is given as the whole number that its bits spell.
using FieldReader = std::function<double(const PcdField& field, std::size_t point)>;

double binary_value(const PcdField& field, const char* bytes) {
  if (field.type == 'F' && !is_packed_colour(field)) {
    if (field.size == sizeof(float)) return unaligned<float>(bytes);
    if (field.size == sizeof(double)) return unaligned<double>(bytes);
    throw InputError("its field '{}' is a float of {} bytes", field.name, field.size);
  }
  if (is_packed_colour(field) && field.size > 4) throw InputError("its colours have {} bytes", field.size);
  std::uint64_t bits = 0;
  std::memcpy(&bits, bytes, field.size);
  const std::size_t spare = 64 - 8 * field.size;
  if (field.type == 'I' && !is_packed_colour(field))
    return static_cast<double>(static_cast<std::int64_t>(bits << spare) >> spare);
  return static_cast<double>(bits);
}

FieldReader text_reader(const PcdHeader& header) {
  std::vector<std::string_view> words = split_words(header.data, " \t\n");
  if (words.size() != header.points() * header.columns) {
    throw InputError("it has {} numbers, but its header promises {}", words.size(),
                     header.points() * header.columns);
  }
  return [&header, words = std::move(words)](const PcdField& field, std::size_t point) -> double {
    const std::string_view word = words[point * header.columns + field.column];
    const std::optional<double> value = parse_number(word);
    if (!value) throw InputError("'{}' is not a number", word);
    if (!is_packed_colour(field)) return *value;
    // Versions of PCL differ: some print the colour's bits as a whole number, and some as a float.
    const bool is_whole = word.find_first_not_of("0123456789") == std::string::npos && *value < 0x1p32;
    return is_whole ? *value : std::bit_cast<std::uint32_t>(static_cast<float>(*value));
  };
}

FieldReader binary_reader(const PcdHeader& header) {
  if (header.data.size() < header.points() * header.point_size) throw InputError("the file is cut short");
  return [&header](const PcdField& field, std::size_t point) {
    return binary_value(field, &header.data[point * header.point_size + field.offset]);
  };
}

/// Two sizes, then the fields one after another, compressed by LZF.
FieldReader compressed_reader(const PcdHeader& header) {
  constexpr std::size_t kSizes = 8;
  constexpr std::size_t kBestRatio = 100;
  const std::string_view data = header.data;
  const auto packed_size = [&] { return unaligned<std::uint32_t>(&data.front()); };
  if (data.size() <= kSizes || data.size() - kSizes < packed_size()) {
    throw InputError("the file is cut short");
  }
  const std::size_t size = header.points() * header.point_size;
  std::string plain(std::min(size, kBestRatio * data.size()), 0);
  if (lzf_decompress(&data[kSizes], packed_size(), plain.data(), plain.size()) != size) {
    throw InputError("its compressed data is damaged");
  }
  return [&header, plain = std::move(plain)](const PcdField& field, std::size_t point) {
    return binary_value(field, &plain[header.points() * field.offset + point * field.size * field.count]);
  };
}

FieldReader reader_for(const PcdHeader& header) {
  if (header.encoding == "ascii") return text_reader(header);
  if (header.encoding == "binary") return binary_reader(header);
  if (header.encoding == "binary_compressed") return compressed_reader(header);
  throw InputError("its DATA must be ascii, binary or binary_compressed");
}

OrganisedCloud gather_cloud(const PcdHeader& header) {
  const std::array axes{header.field("x"), header.field("y"), header.field("z")};
  if (std::ranges::count(axes, nullptr) > 0) throw InputError("its FIELDS lack x, y or z");
  const PcdField* colour = header.field(header.field("rgb") ? "rgb" : "rgba");
  const PcdField* intensity = header.field("intensity");
  const FieldReader read = reader_for(header);
  const cv::Size size(static_cast<int>(header.width), static_cast<int>(header.height));
  OrganisedCloud cloud{cv::Mat3f(size), cv::Mat3b(colour ? size : cv::Size()),
                       cv::Mat1f(intensity ? size : cv::Size())};
  for (int i = 0; i < size.area(); ++i) {
    const cv::Vec3f point = cv::Vec3d(read(*axes[0], i), read(*axes[1], i), read(*axes[2], i));
    cloud.points(i) = std::isfinite(point.dot(point)) ? point : cv::Vec3f();
    if (colour) {
      const auto bits = static_cast<std::uint32_t>(read(*colour, i));
      cloud.colour(i) = cv::Vec3b(bits, bits >> 8, bits >> 16);
    }
    if (intensity) {
      const auto strength = static_cast<float>(read(*intensity, i));
      cloud.amplitude(i) = std::isfinite(strength) ? strength : 0;
    }
  }
  return cloud;
}

}  // namespace

OrganisedCloud parse_pcd(std::string_view bytes, const std::filesystem::path& path) {
  try {
    return gather_cloud(parse_pcd_header(bytes));
  } catch (const InputError& error) {
    throw BadFrame(path, error.what());
  }
}

}  // namespace roomlab::corpus
