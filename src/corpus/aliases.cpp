#include "roomlab/corpus/aliases.hpp"

#include <fmt/format.h>

#include <unordered_set>

#include "roomlab/core/labels.hpp"

namespace roomlab::corpus {

std::vector<std::string> names_for(std::string_view label, const Aliases& aliases) {
  std::vector<std::string> names;
  for (const auto& [name, spellings] : aliases) {
    if (find_label(spellings, label)) names.push_back(name);
  }
  return names;
}

std::vector<std::string> idle_aliases(const Aliases& aliases, std::span<const std::string> labels) {
  if (aliases.empty()) return {};
  std::unordered_set<std::string> keys;
  for (const std::string& label : labels) keys.insert(label_key(label));
  std::vector<std::string> warnings;
  for (const auto& [name, spellings] : aliases) {
    for (const std::string& spelling : spellings) {
      if (keys.contains(label_key(spelling))) continue;
      warnings.push_back(
          keys.contains(label_key(name)) && spellings.size() == 1
              ? fmt::format(
                    "the alias '{0}' of '{1}' matches nothing, but the corpus has '{1}'; the corpus's "
                    "own name goes on the right",
                    spelling, name)
              : fmt::format("the alias '{}' of '{}' matches nothing{}", spelling, name,
                            did_you_mean(spelling, labels)));
    }
  }
  return warnings;
}

}  // namespace roomlab::corpus
