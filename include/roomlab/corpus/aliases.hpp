#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace roomlab::corpus {

/// Under each name that experiments use, what a corpus calls it: {"fridge", {"refrigerator"}}.
/// A scene or box is renamed. A tag is kept, and joined by the names that it stands for.
using Aliases = std::map<std::string, std::vector<std::string>>;

/// The names that list `label` as an alias, however it is spelled.
std::vector<std::string> names_for(std::string_view label, const Aliases& aliases);

/// A warning for each alias that is none of a corpus's labels, with the nearest that is.
std::vector<std::string> idle_aliases(const Aliases& aliases, std::span<const std::string> labels);

}  // namespace roomlab::corpus
