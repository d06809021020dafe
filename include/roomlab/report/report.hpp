#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "roomlab/core/findings.hpp"

namespace roomlab::report {

struct Report {
  std::string title{};
  std::string note{};
  /// Findings by heading. The headings also start the names of their tables' files.
  std::vector<std::pair<std::string, Findings>> sections{};
  std::map<std::string, double> metrics{};
  std::vector<Table> appendices{};  ///< Facts of the run, such as times. Only the page shows them.
  std::vector<std::pair<std::string, std::string>> links{};  ///< Text and relative address.
  std::map<std::string, std::filesystem::path> exports{};    ///< Files to copy, by their new names.
};

/// One page that needs no other file and no script.
std::string to_html(const Report& report);

/// The headline tables. Those of stages are left out if there are too many to read in a terminal.
std::string to_terminal(const Report& report);

/// The same tables, as a page of Markdown.
std::string to_markdown(const Report& report);

/// Writes metrics.json, report.html, the tables, the plots and the exports, each file in one step.
/// `listing` names a file in the folder that lists them, so that an earlier run's files, and no
/// others, can be removed.
void write_folder(const Report& report, const std::filesystem::path& folder, const std::string& listing);

}  // namespace roomlab::report
