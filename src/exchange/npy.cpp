// NumPy's array file: a magic word, a version, the length of a Python dictionary, that dictionary, the
// numbers.

#include <algorithm>
#include <bit>
#include <cstring>
#include <opencv2/core.hpp>
#include <sstream>

#include "roomlab/core/error.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/core/streams.hpp"
#include "roomlab/exchange/features.hpp"

namespace roomlab::exchange {
namespace {

static_assert(std::endian::native == std::endian::little);

/// What follows 'key': in the header, up to the character `end`.
std::string header_field(std::string_view header, std::string_view key, char end) {
  const std::size_t start = header.find(':', header.find(key));
  if (start == std::string_view::npos) return "";
  std::string field(header.substr(start + 1, header.find(end, start) - start - 1));
  std::ranges::replace_if(
      field, [](char letter) { return letter == '\'' || letter == '(' || letter == ','; }, ' ');
  return field;
}

}  // namespace

ScoreTable read_npy(const std::filesystem::path& file) {
  std::string bytes = read_file(file);
  const auto refuse = [&](std::string_view cause) { return InputError("{}: {}", file.string(), cause); };
  if (bytes.size() < 12 || !bytes.starts_with("\x93NUMPY")) throw refuse("is not a .npy file");
  const std::size_t length_size = bytes[6] == 1 ? 2 : 4;
  std::size_t length = 0;
  std::memcpy(&length, &bytes[8], length_size);
  const std::string header = bytes.substr(8 + length_size, length);
  bytes.erase(0, 8 + length_size + length);

  static const std::map<std::string, int> types{
      {"<f2", CV_16F}, {"<f4", CV_32F}, {"<f8", CV_64F}, {"|u1", CV_8U}, {"<i4", CV_32S}};
  std::string type;
  std::istringstream(header_field(header, "'descr'", ',')) >> type;
  if (!types.contains(type))
    throw refuse(fmt::format("holds numbers of type '{}'; save them as float32", type));
  std::istringstream shape(header_field(header, "'shape'", ')'));
  int rows = 0;
  int columns = 0;
  if (int more = 0; !(shape >> rows >> columns) || shape >> more || rows < 1 || columns < 1) {
    throw refuse("must have two dimensions: a row for each frame, and at least one column");
  }
  const std::size_t count = static_cast<std::size_t>(rows) * columns;
  if (count > bytes.size() || bytes.size() != count * CV_ELEM_SIZE(types.at(type)))
    throw refuse("is cut short, or longer than its header says");

  const bool by_column = header_field(header, "'fortran_order'", ',').find("True") != std::string::npos;
  cv::Mat values;
  cv::Mat(by_column ? columns : rows, by_column ? rows : columns, types.at(type), bytes.data())
      .convertTo(values, CV_32F);
  if (by_column) values = values.t();
  if (cv::Point at; !cv::checkRange(values, true, &at))
    throw refuse(fmt::format("row {}, column {} is not a finite number", at.y + 1, at.x + 1));

  ScoreTable table{std::vector<std::string>(rows), std::vector<std::string>(columns)};
  for (int column = 0; column < columns; ++column) table.columns[column] = fmt::to_string(column + 1);
  std::copy_n(values.ptr<float>(), count, table.values.begin());
  return table;
}

void write_npy(const std::filesystem::path& file, const ScoreTable& table) {
  // The numbers start at byte 128, as the format asks for a multiple of 64.
  const std::string header = fmt::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {}), }}",
                                         table.items.size(), table.columns.size());
  const std::string_view numbers(reinterpret_cast<const char*>(table.values.data()),
                                 table.values.size() * sizeof(float));
  write_stream(file, [&](std::ostream& bytes) {
    bytes << std::string_view("\x93NUMPY\x01\x00\x76\x00", 10) << fmt::format("{:117}\n", header) << numbers;
  });
}

}  // namespace roomlab::exchange
