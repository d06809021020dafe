#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "roomlab/core/value.hpp"

namespace roomlab {

class OptionList;

/// One field of an options struct, with its name, help and rules.
struct Option {
  /// What a path means to the cache. Paths themselves are never part of a key.
  enum class Path {
    none,      ///< Not a path.
    file,      ///< A file or folder that must exist. Its contents count.
    manifest,  ///< A corpus manifest, by name or path. The stage reads it, and says what counts.
    place,     ///< Where something is or will be. The stage says which files count.
  };

  std::string name{};
  std::string help{};
  std::function<Value()> get{};
  std::function<void(const Value&)> store{};
  double minimum = -std::numeric_limits<double>::infinity();
  double maximum = std::numeric_limits<double>::infinity();
  std::vector<std::string> choices{};
  Path path = Path::none;
  bool is_required = false;

  Option& within(double low, double high);
  Option& at_least(double low) { return within(low, maximum); }
  Option& required();
  Option& as(Path meaning);

  /// Checks the value and stores it. Throws InputError naming the option, the value and the rule.
  void set(const Value& value) const;
};

void from_value(const Value& value, std::filesystem::path& field);
Value to_value(const std::filesystem::path& field);

/// A single value stands for a list of one.
template <class T>
void from_value(const Value& value, std::vector<T>& field) {
  const Value::List items = value.as<Value::List>() ? *value.as<Value::List>() : Value::List{value};
  field.assign(items.size(), T{});
  for (std::size_t i = 0; i < items.size(); ++i) from_value(items[i], field[i]);
}
template <class T>
Value to_value(const std::vector<T>& field) {
  Value::List items;
  for (const T& item : field) items.push_back(to_value(item));
  return {items};
}

template <class T>
void from_value(const Value& value, std::optional<T>& field) {
  field.reset();
  if (value != Value{Value::List{}}) from_value(value, field.emplace());
}
template <class T>
Value to_value(const std::optional<T>& field) {
  return field ? to_value(*field) : Value{Value::List{}};
}

/// The visitor that an options struct describes itself to. Validation, cache keys, `roomlab stages`
/// and the reference page all come from that one description:
///
///   struct PlaneOptions {
///     float max_angle = 10;
///
///     void describe(OptionList& list) {
///       list.add("max_angle", max_angle, "Degrees by which normals may differ (Eq. 9).").within(0, 90);
///     }
///   };
///
/// The list refers to the fields, so it must not outlive them.
class OptionList {
 public:
  template <class E>
  using Names = std::type_identity_t<std::vector<std::pair<std::string, E>>>;

  /// A table whose keys the user chooses. `add_entry` declares the options of one key.
  struct OpenTable {
    std::string name;
    std::string help;
    bool nested;
    std::function<void(const std::string& key, OptionList&)> add_entry;
  };

  /// A bool, int, float, double, string or path, or a vector or optional of those.
  template <class T>
  Option& add(const std::string& name, T& field, std::string help) {
    Option& option = declare(
        name, std::move(help), [&field] { return to_value(field); },
        [&field](const Value& value) { from_value(value, field); });
    using std::filesystem::path;
    if (std::is_same_v<T, path> || std::is_same_v<T, std::vector<path>>) option.as(Option::Path::file);
    return option;
  }

  /// An enumeration, written by name.
  template <class E>
  Option& choice(const std::string& name, E& field, const Names<E>& names, std::string help) {
    Option& option = declare(
        name, std::move(help), [&field, names] { return name_of<E>(field, names); },
        [&field, names](const Value& value) { field = named<E>(to_label(value), names); });
    for (const auto& entry : names) option.choices.push_back(entry.first);
    return option;
  }

  /// Any number of an enumeration's values.
  template <class E>
  Option& choices(const std::string& name, std::vector<E>& field, const Names<E>& names, std::string help) {
    const auto get = [&field, names] {
      Value::List items;
      for (const E item : field) items.push_back(name_of<E>(item, names));
      return Value{items};
    };
    const auto store = [&field, names](const Value& value) {
      std::vector<std::string> words;
      from_value(value, words);
      field.clear();
      for (const std::string& word : words) field.push_back(named<E>(word, names));
    };
    Option& option = declare(name, std::move(help), get, store);
    for (const auto& entry : names) option.choices.push_back(entry.first);
    return option;
  }

  /// Another options struct, whose options are named "name.option".
  template <class Options>
  void group(const std::string& name, Options& options) {
    const std::string outer = std::exchange(prefix_, prefix_ + name + ".");
    options.describe(*this);
    prefix_ = outer;
  }

  /// The option "preset", followed by the options themselves. Settings are applied in the order of
  /// declaration, so any other option overrides the preset. `Options::paper()` gives the paper's.
  template <class Options>
  void with_presets(Options& options) {
    presets([&options](bool paper) { options = paper ? Options::paper() : Options{}; });
    options.describe(*this);
  }

  /// Values, or options structs, under keys of the user's choosing: "aliases.fridge".
  template <class T>
  void table(const std::string& name, std::map<std::string, T>& field, std::string help) {
    constexpr bool kNested = requires(T entry, OptionList& list) { entry.describe(list); };
    const auto add_entry = [&field, help, full = prefix_ + name](const std::string& key, OptionList& list) {
      if constexpr (kNested) {
        list.group(full + "." + key, field[key]);
      } else {
        list.add(full + "." + key, field[key], help);
      }
    };
    tables_.push_back({prefix_ + name, std::move(help), kNested, add_entry});
  }

  const std::deque<Option>& options() const { return options_; }
  const std::vector<OpenTable>& tables() const { return tables_; }
  const Option* find(const std::string& name) const;

 private:
  Option& declare(const std::string& name, std::string help, std::function<Value()> get,
                  std::function<void(const Value&)> store);
  void presets(const std::function<void(bool paper)>& reset);
  [[noreturn]] static void refuse_choice();

  template <class E>
  static Value name_of(E value, const Names<E>& names) {
    for (const auto& [name, candidate] : names) {
      if (candidate == value) return {name};
    }
    refuse_choice();
  }
  template <class E>
  static E named(const std::string& word, const Names<E>& names) {
    for (const auto& [name, candidate] : names) {
      if (name == word) return candidate;
    }
    refuse_choice();
  }

  std::string prefix_;
  std::deque<Option> options_;
  std::vector<OpenTable> tables_;
};

/// Throws InputError if a field that a program set breaks its option's rules.
template <class Options>
void validate(Options options) {
  OptionList list;
  options.describe(list);
  for (const Option& option : list.options()) option.set(option.get());
}

}  // namespace roomlab
