#include "roomlab/report/report.hpp"
#include "roomlab/report/tables.hpp"

namespace roomlab::report {
namespace {

/// The experiment's own tables come last, where they stay in view.
std::string headlines(const Report& report, std::string (*render)(const Table&, const Origins&)) {
  constexpr int kMostStageTables = 16;
  int count = 0;
  std::string of_stages;
  std::string own;
  for (const auto& [name, findings] : report.sections) {
    for (const Table& table : findings.tables) {
      if (table.style != Table::Style::headline && table.style != Table::Style::heat_map) continue;
      if (name.empty()) {
        own += render(table, findings.origins) + "\n";
      } else if (++count <= kMostStageTables) {
        Table named = table;
        named.title = name + ": " + table.title;
        of_stages += render(named, findings.origins) + "\n";
      }
    }
  }
  return count > kMostStageTables ? own + "The report has " + std::to_string(count) + " more tables.\n"
                                  : of_stages + own;
}

}  // namespace

std::string to_terminal(const Report& report) { return headlines(report, to_terminal); }

std::string to_markdown(const Report& report) {
  const std::string note = report.note.empty() ? "" : escape_markdown(report.note) + "\n\n";
  return "# " + escape_markdown(report.title) + "\n\n" + note + headlines(report, to_markdown);
}

}  // namespace roomlab::report
