#include "roomlab/core/value.hpp"

#include <fmt/ranges.h>

#include <cmath>
#include <utility>

#include "roomlab/core/error.hpp"

namespace roomlab {

std::string to_string(const Value& value) {
  if (const auto* text = value.as<std::string>()) return fmt::format("{:?}", *text);
  if (const auto* flag = value.as<bool>()) return fmt::to_string(*flag);
  if (const auto* whole = value.as<std::int64_t>()) return fmt::to_string(*whole);
  if (const auto* number = value.as<double>()) return fmt::to_string(*number);
  std::vector<std::string> items;
  for (const Value& item : *value.as<Value::List>()) items.push_back(to_string(item));
  return fmt::format("[{}]", fmt::join(items, ", "));
}

std::string to_label(const Value& value) {
  if (const auto* text = value.as<std::string>()) return *text;
  const auto* list = value.as<Value::List>();
  if (!list || list->empty()) return to_string(value);
  std::vector<std::string> items;
  for (const Value& item : *list) items.push_back(to_label(item));
  return fmt::format("{}", fmt::join(items, "+"));
}

void from_value(const Value& value, bool& field) {
  if (!value.as<bool>()) throw InputError("it must be true or false");
  field = *value.as<bool>();
}

void from_value(const Value& value, int& field) {
  const auto* whole = value.as<std::int64_t>();
  if (!whole) throw InputError("it must be a whole number");
  if (!std::in_range<int>(*whole)) throw InputError("it is too large");
  field = static_cast<int>(*whole);
}

void from_value(const Value& value, double& field) {
  if (const auto* whole = value.as<std::int64_t>()) {
    field = static_cast<double>(*whole);
  } else if (const auto* number = value.as<double>(); number && std::isfinite(*number)) {
    field = *number;
  } else {
    throw InputError("it must be a number");
  }
}

void from_value(const Value& value, float& field) {
  double number = 0;
  from_value(value, number);
  field = static_cast<float>(number);
  if (!std::isfinite(field)) throw InputError("it is too large");
}

void from_value(const Value& value, std::string& field) {
  if (!value.as<std::string>()) throw InputError("it must be text, in quotes");
  field = *value.as<std::string>();
}

Value to_value(bool field) { return {field}; }
Value to_value(int field) { return {std::int64_t{field}}; }
Value to_value(double field) { return {field}; }
Value to_value(const std::string& field) { return {field}; }

// By way of its shortest spelling, so that 0.1F reads as 0.1.
Value to_value(float field) { return {std::stod(fmt::to_string(field))}; }

}  // namespace roomlab
