#include <fmt/ranges.h>

#include "roomlab/report/report.hpp"
#include "roomlab/report/tables.hpp"

namespace roomlab::report {

std::string to_terminal(const Report& report) {
  constexpr std::size_t kMostStageTables = 16;
  std::vector<std::string> of_stages;
  std::string own;
  for (const auto& [name, findings] : report.sections) {
    for (Table table : findings.tables) {
      if (table.style != Table::Style::headline && table.style != Table::Style::heat_map) continue;
      if (!name.empty()) table.title = name + ": " + table.title;
      (name.empty() ? own : of_stages.emplace_back()) += to_terminal(table, findings.origins) + "\n";
    }
  }
  // The experiment's own tables come last, where they stay in view.
  if (of_stages.size() > kMostStageTables)
    return fmt::format("{}The report has {} more tables.\n", own, of_stages.size());
  return fmt::format("{}{}", fmt::join(of_stages, ""), own);
}

}  // namespace roomlab::report
