#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "roomlab/core/error.hpp"
#include "roomlab/core/options.hpp"

namespace roomlab::engine {

/// Where something was written. With no file, it came from the command line.
struct Place {
  std::string file{};
  int line = 0;

  /// The folder that a relative path written here starts from.
  std::filesystem::path folder() const { return std::filesystem::path(file).parent_path(); }

  /// "file:line", as far as those are known.
  std::string where() const;

  /// An error whose message starts "file:line: ".
  template <class... Args>
  InputError error(fmt::format_string<Args...> format, Args&&... args) const {
    return InputError("{}: {}", where(), fmt::format(format, std::forward<Args>(args)...));
  }
  void serialize(auto& archive) { archive(file, line); }
};

/// A value given for a parameter, an option or an input.
struct Setting {
  /// Of two settings for one thing, the higher wins.
  enum class Rank { pipeline, experiment, sweep, command_line };

  std::string key{};
  Value value{};
  Place place{};
  Rank rank = Rank::pipeline;
  /// For each item of the value, the prefix of the nested pipeline whose stages it would refer to.
  std::vector<std::string> scopes{};

  void serialize(auto& archive) { archive(key, value, place); }
};

/// A parsed TOML file, or part of one, in the order in which it was written.
struct Node {
  std::string key{};
  Place place{};
  bool is_table = false;
  std::optional<Value> value{};  ///< Set unless it is, or holds, a table.
  std::vector<Node> children{};  ///< A table's entries, or a list's items.

  const Node* find(std::string_view name) const;
  /// The entry of that name. Throws if there is none.
  const Node& at(std::string_view name) const;
  /// The entries of the table of that name; none if it is absent.
  const std::vector<Node>& entries(std::string_view name) const;
  /// Throws if this is not a table, or has any other key.
  void allow_only(const std::vector<std::string>& names) const;

  /// Stores the entry of that name, if there is one, in a field of any type that options have.
  template <class T>
  void read(std::string_view name, T& field) const {
    if (const Node* entry = find(name)) field = entry->as<T>();
  }
  template <class T>
  T as() const {
    T field{};
    const Value& given = plain_value();
    try {
      from_value(given, field);
    } catch (const InputError& error) {
      throw place.error("'{}' cannot be {}: {}", key, to_string(given), error.what());
    }
    return field;
  }

 private:
  const Value& plain_value() const;
};

/// Throws InputError, with the line, if the file is not TOML or is beyond the limits of size and nesting.
Node read_document(const std::filesystem::path& file);

/// All values under these entries, with the keys of nested tables joined by dots.
std::vector<Setting> flatten(const std::vector<Node>& entries, Setting::Rank rank = Setting::Rank::pipeline);

/// Reads "key=value" from the command line. The value is TOML; failing that, it is bare text.
Setting parse_setting(const std::string& assignment);

}  // namespace roomlab::engine
