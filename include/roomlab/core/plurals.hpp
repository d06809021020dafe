#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace roomlab {

/// A lower-case English noun, and every regular plural that its ending allows. Some are not words, which
/// does no harm in matching.
inline std::vector<std::string> singular_and_plurals(const std::string& noun) {
  std::vector<std::string> forms{noun};
  using Rule = std::pair<std::string_view, const char*>;
  for (const auto& [ending, plural] :
       {Rule{"", "s"}, {"", "es"}, {"y", "ies"}, {"f", "ves"}, {"fe", "ves"}}) {
    if (noun.ends_with(ending)) forms.push_back(noun.substr(0, noun.size() - ending.size()) + plural);
  }
  return forms;
}

}  // namespace roomlab
