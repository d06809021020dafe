#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "roomlab/core/labels.hpp"

namespace roomlab::corpus {

/// Numbers labels in the order met. All spellings of one share a number, and the first is shown.
class Vocabulary {
 public:
  int add(std::string_view label) {
    const auto [entry, is_new] = numbers_.try_emplace(label_key(label), static_cast<int>(names_.size()));
    if (is_new) names_.emplace_back(label);
    return entry->second;
  }

  const std::vector<std::string>& names() const { return names_; }

 private:
  std::unordered_map<std::string, int> numbers_;
  std::vector<std::string> names_;
};

}  // namespace roomlab::corpus
