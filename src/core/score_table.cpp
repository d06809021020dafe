#include "roomlab/core/score_table.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>

#include "roomlab/core/argmax.hpp"
#include "roomlab/core/error.hpp"

namespace roomlab {

ScoreTable::ScoreTable(std::vector<std::string> item_ids, std::vector<std::string> column_names)
    : items(std::move(item_ids)), columns(std::move(column_names)), values(items.size() * columns.size()) {}

int ScoreTable::best(std::size_t i) const { return argmax(row(i)); }

ScoreTable ScoreTable::select(const std::vector<std::string>& wanted) const {
  std::unordered_map<std::string_view, std::size_t> position;
  for (std::size_t i = 0; i < items.size(); ++i) position.emplace(items[i], i);

  ScoreTable selected(wanted, columns);
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const auto found = position.find(wanted[i]);
    if (found == position.end()) throw InputError("the table has no row for the item '{}'", wanted[i]);
    std::ranges::copy(row(found->second), selected.row(i).begin());
  }
  return selected;
}

}  // namespace roomlab
