#include <cctype>
#include <unordered_map>

#include "corpus/readers.hpp"
#include "roomlab/core/labels.hpp"

namespace roomlab::corpus {
namespace {

/// As for a label, but what parts two numbers counts: "1-12" is not "11-2".
std::string room_key(std::string_view room) {
  std::string marked;
  for (std::size_t i = 0; i < room.size(); ++i) {
    const auto is_digit = [&](std::size_t at) {
      return std::isdigit(static_cast<unsigned char>(room[at])) != 0;
    };
    if (is_digit(i) && (i == 0 || !is_digit(i - 1))) marked += '#';
    marked += room[i];
  }
  return label_key(marked);
}

}  // namespace

void respell_rooms(Listing& listing) {
  std::unordered_map<std::string, std::string> spellings;
  for (Entry& entry : listing.entries) {
    if (!entry.room.empty())
      entry.room = spellings.try_emplace(room_key(entry.room), entry.room).first->second;
  }
}

}  // namespace roomlab::corpus
