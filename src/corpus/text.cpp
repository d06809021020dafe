#include "roomlab/corpus/text.hpp"

#include <simdjson.h>

#include <array>
#include <charconv>
#include <cmath>
#include <fstream>

#include "roomlab/core/error.hpp"
#include "roomlab/core/limits.hpp"

namespace roomlab::corpus {
namespace {

constexpr std::size_t kLongestLine = 64 * kMebibyte;

/// As std::getline, but it stops soon after the limit.
bool get_bounded_line(std::istream& file, std::string& line) {
  line.clear();
  for (std::array<char, 4096> part; line.size() <= kLongestLine; file.clear()) {
    file.getline(part.data(), part.size());
    line.append(part.data(), file.gcount() - (file.good() ? 1 : 0));
    if (file.rdstate() != std::ios::failbit) break;  // That bit alone means that `part` is full.
  }
  return file.good() || !line.empty();
}

}  // namespace

void read_lines(const std::filesystem::path& path,
                const std::function<void(std::string_view line, std::size_t number)>& visit) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::ifstream file = open_file(path, kAnyFileSize);
  std::size_t number = 0;
  for (std::string piece; get_bounded_line(file, piece);) {
    if (piece.size() > kLongestLine) {
      throw InputError("{}:{}: is longer than the limit of {} MiB for a line", path.string(), number + 1,
                       kLongestLine / kMebibyte);
    }
    if (!simdjson::validate_utf8(piece) || piece.find('\0') != std::string::npos) {
      throw InputError("{}:{}: is not UTF-8 text; save the file as UTF-8", path.string(), number + 1);
    }
    std::string_view rest = piece;
    if (rest.starts_with(kByteOrderMark)) rest.remove_prefix(kByteOrderMark.size());
    do {
      const std::string_view line = rest.substr(0, rest.find('\r'));
      visit(line, ++number);
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    } while (!rest.empty() && rest != "\r");
  }
  if (!file.eof()) {
    throw InputError("{}: cannot be read: {}", path.string(), std::generic_category().message(errno));
  }
}

std::string_view trimmed(std::string_view text) {
  for (std::size_t size = 0; size != text.size();) {
    size = text.size();
    for (const std::string_view space : {" ", "\t", "\r", "\n", "\u00a0"}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

std::vector<std::string_view> split_words(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, text.find_first_of(separators));
    if (const std::string_view word = trimmed(piece); !word.empty()) words.push_back(word);
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
  }
  return words;
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

double finite_number(std::string_view text, std::string_view where) {
  const std::optional<double> number = parse_number(trimmed(text));
  if (!number || !std::isfinite(*number)) throw InputError("{}: '{}' is not a number", where, text);
  return *number;
}

}  // namespace roomlab::corpus
