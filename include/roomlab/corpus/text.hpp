#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace roomlab::corpus {

/// Streams the lines of a UTF-8 file, numbered from 1, without line ends or byte-order mark.
/// Throws InputError if the file cannot be read or has another encoding.
void read_lines(const std::filesystem::path& path,
                const std::function<void(std::string_view line, std::size_t number)>& visit);

/// The text without the white space around it.
std::string_view trimmed(std::string_view text);

/// The trimmed pieces between any of the separators, leaving out empty ones.
std::vector<std::string_view> split_words(std::string_view text, std::string_view separators = " \t");

/// The number that the whole text spells, which may be "nan" or "inf".
std::optional<double> parse_number(std::string_view text);

/// The same, but throws InputError, starting with `where`, unless it is a finite number.
double finite_number(std::string_view text, std::string_view where);

}  // namespace roomlab::corpus
