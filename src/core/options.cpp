#include "roomlab/core/options.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "roomlab/core/error.hpp"
#include "roomlab/core/labels.hpp"

namespace roomlab {
namespace {

void check_rules(const Option& option, const Value& value) {
  if (const auto* list = value.as<Value::List>()) {
    for (const Value& item : *list) check_rules(option, item);
  } else if (!option.choices.empty()) {
    const std::string word = to_label(value);
    if (std::ranges::find(option.choices, word) == option.choices.end()) {
      throw InputError("it must be one of {}{}", fmt::join(option.choices, ", "),
                       did_you_mean(word, option.choices));
    }
  } else if (value.as<std::int64_t>() || value.as<double>()) {
    double number = 0;
    from_value(value, number);
    if (number >= option.minimum && number <= option.maximum) return;
    if (std::isinf(option.maximum)) throw InputError("it must be at least {}", option.minimum);
    throw InputError("it must be from {} to {}", option.minimum, option.maximum);
  }
}

}  // namespace

Option& Option::within(double low, double high) {
  minimum = low;
  maximum = high;
  return *this;
}

Option& Option::required() {
  is_required = true;
  return *this;
}

Option& Option::as(Path meaning) {
  path = meaning;
  return *this;
}

void Option::set(const Value& value) const {
  try {
    check_rules(*this, value);
    store(value);
  } catch (const InputError& error) {
    throw InputError("'{}' cannot be {}: {}", name, to_string(value), error.what());
  }
}

void from_value(const Value& value, std::filesystem::path& field) {
  std::string text;
  from_value(value, text);
  field = text;
}

Value to_value(const std::filesystem::path& field) { return {field.string()}; }

const Option* OptionList::find(const std::string& name) const {
  const auto found = std::ranges::find(options_, name, &Option::name);
  return found == options_.end() ? nullptr : &*found;
}

Option& OptionList::declare(const std::string& name, std::string help, std::function<Value()> get,
                            std::function<void(const Value&)> store) {
  return options_.emplace_back(Option{prefix_ + name, std::move(help), std::move(get), std::move(store)});
}

void OptionList::presets(const std::function<void(bool paper)>& reset) {
  const auto chosen = std::make_shared<std::string>("default");
  const auto store = [chosen, reset](const Value& value) {
    from_value(value, *chosen);
    reset(*chosen == "paper");
  };
  declare(
      "preset", "Where the other options start: the best we know, or the paper's text.",
      [chosen] { return Value{*chosen}; }, store)
      .choices = {"default", "paper"};
}

void OptionList::refuse_choice() { throw InputError("it must be one of its listed choices"); }

}  // namespace roomlab
