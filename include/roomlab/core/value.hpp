#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace roomlab {

/// What a user can write for an option. An option that is not set reads as an empty list.
struct Value {
  using List = std::vector<Value>;

  std::variant<bool, std::int64_t, double, std::string, List> data;

  template <class T>
  const T* as() const {
    return std::get_if<T>(&data);
  }
  bool operator==(const Value&) const = default;
};

/// The value as it is written in an experiment file.
std::string to_string(const Value& value);

/// The same, but text is not quoted.
std::string to_label(const Value& value);

// Between values and the types that options have. from_value throws InputError, saying what it expected.
void from_value(const Value& value, bool& field);
void from_value(const Value& value, int& field);
void from_value(const Value& value, float& field);
void from_value(const Value& value, double& field);
void from_value(const Value& value, std::string& field);
Value to_value(bool field);
Value to_value(int field);
Value to_value(float field);
Value to_value(double field);
Value to_value(const std::string& field);

}  // namespace roomlab
