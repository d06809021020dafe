// The one file that knows the TOML library.

#include <toml++/toml.h>

#include <algorithm>

#include "roomlab/core/limits.hpp"
#include "roomlab/engine/document.hpp"

namespace roomlab::engine {
namespace {

constexpr std::uintmax_t kLargestDocument = kMebibyte;
constexpr int kDeepestNesting = 32;

/// The parser limits the nesting of brackets, but recurses without limit on the parts of a dotted key.
/// Telling keys from values would take a second parser, so all dots count.
void refuse_long_dotted_keys(std::string_view text, const std::string& file) {
  constexpr int kMostDots = 10'000;
  int line = 1;
  int dots = 0;
  for (const char letter : text) {
    dots += letter == '.';
    line += letter == '\n';
    if (dots > kMostDots)
      throw Place{file, line}.error("it has more than {} dots, and may be nested too deep", kMostDots);
  }
}

Node convert(const toml::node& source, std::string key, const std::string& file, int depth) {
  Node node{std::move(key), {file, static_cast<int>(source.source().begin.line)}, source.is_table()};
  if (depth > kDeepestNesting) throw node.place.error("it is nested more than {} deep", kDeepestNesting);

  if (const toml::table* table = source.as_table()) {
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [name, entry] : *table) entries.emplace_back(&name, &entry);
    std::ranges::sort(entries, [](const auto& a, const auto& b) {
      return a.first->source().begin < b.first->source().begin;
    });
    for (const auto& [name, entry] : entries) {
      node.children.push_back(convert(*entry, std::string(name->str()), file, depth + 1));
    }
  } else if (const toml::array* array = source.as_array()) {
    Value::List items;
    for (const toml::node& item : *array) {
      const Node& child = node.children.emplace_back(convert(item, node.key, file, depth + 1));
      if (child.value) items.push_back(*child.value);
    }
    if (items.size() == array->size()) node.value = Value{items};
  } else if (const auto* text = source.as_string()) {
    node.value = Value{text->get()};
  } else if (const auto* whole = source.as_integer()) {
    node.value = Value{whole->get()};
  } else if (const auto* number = source.as_floating_point()) {
    node.value = Value{number->get()};
  } else if (const auto* flag = source.as_boolean()) {
    node.value = Value{flag->get()};
  } else {
    std::ostringstream date;
    source.visit([&](const auto& moment) { date << moment; });
    node.value = Value{date.str()};
  }
  return node;
}

}  // namespace

Node read_document(const std::filesystem::path& file) {
  const std::string text = read_file(file, kLargestDocument);
  refuse_long_dotted_keys(text, file);
  try {
    return convert(toml::parse(text), "", file, 0);
  } catch (const toml::parse_error& error) {
    throw Place{file, static_cast<int>(error.source().begin.line)}.error("{}", error.description());
  }
}

Setting parse_setting(const std::string& assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos || equals == 0) throw Place{}.error("'{}' is not KEY=VALUE", assignment);
  const std::string text = assignment.substr(equals + 1);
  Setting setting{assignment.substr(0, equals), {text}, {}, Setting::Rank::command_line};
  refuse_long_dotted_keys(text, "");
  try {
    const Node parsed = convert(toml::parse("value = " + text), "", "", 0);
    setting.value = parsed.children.front().value.value_or(setting.value);
  } catch (const toml::parse_error&) {
    // The shell has usually eaten the quotes: scenes=[living room,kitchen].
    if (text.starts_with('[') && text.ends_with(']')) {
      Value::List items;
      std::istringstream words(text.substr(1, text.size() - 2));
      for (std::string word; std::getline(words >> std::ws, word, ',');) {
        items.push_back({word.substr(0, word.find_last_not_of(' ') + 1)});
      }
      setting.value = {items};
    }
  }
  return setting;
}

}  // namespace roomlab::engine
