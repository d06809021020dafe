#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace roomlab {

/// What all spellings of a label share: "Living Room", "living_room" and "livingroom" give
/// "livingroom". Compare labels by their keys, and show them as the user wrote them.
std::string label_key(std::string_view label);

/// The position of `label` among `labels`, however either is spelled.
std::optional<int> find_label(std::span<const std::string> labels, std::string_view label);

/// Up to `count` of the candidates, nearest to `word` by edit distance first.
std::vector<std::string> nearest_words(std::string_view word, std::span<const std::string> candidates,
                                       std::size_t count);

/// The end of an error message about an unknown word: "; did you mean 'positives'?". It is empty
/// if there are no candidates.
std::string did_you_mean(std::string_view word, std::span<const std::string> candidates);

}  // namespace roomlab
