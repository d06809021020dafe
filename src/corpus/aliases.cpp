#include "roomlab/corpus/aliases.hpp"

#include "roomlab/core/labels.hpp"

namespace roomlab::corpus {

std::vector<std::string> names_for(std::string_view label, const Aliases& aliases) {
  std::vector<std::string> names;
  for (const auto& [name, spellings] : aliases) {
    if (find_label(spellings, label)) names.push_back(name);
  }
  return names;
}

}  // namespace roomlab::corpus
