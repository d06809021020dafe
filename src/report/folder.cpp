#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>

#include "roomlab/core/error.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/core/hash.hpp"
#include "roomlab/report/plot.hpp"
#include "roomlab/report/report.hpp"
#include "roomlab/report/tables.hpp"

namespace roomlab::report {
namespace {

namespace fs = std::filesystem;

using Files = std::map<std::string, std::string>;

/// Names come from users' labels, which may hold anything and be of any length.
std::string safe_file_name(const std::string& wanted) {
  constexpr std::size_t kLongest = 160;
  std::string name = wanted;
  for (char& letter : name) {
    if (!std::isalnum(static_cast<unsigned char>(letter)) &&
        std::string_view(".,=+-").find(letter) == std::string_view::npos)
      letter = '_';
  }
  if (name.starts_with('.')) name[0] = '_';
  return name.size() <= kLongest ? name
                                 : hash_bytes(wanted).substr(0, 8) + name.substr(name.size() - kLongest);
}

/// A name that no file of this run has yet.
std::string unused_stem(const Files& files, const std::string& wanted, const std::string& extension) {
  std::string stem = safe_file_name(wanted);
  for (int n = 2; files.contains(stem + extension); ++n)
    stem = fmt::format("{}-{}", safe_file_name(wanted), n);
  return stem;
}

std::string metrics_json(const std::map<std::string, double>& metrics) {
  nlohmann::json json = nlohmann::json::object();
  for (const auto& [name, value] : metrics) {
    if (std::isfinite(value)) json[name] = value;
  }
  return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

Files render(const Report& report) {
  Files files{{"metrics.json", metrics_json(report.metrics)}, {"report.html", to_html(report)}};
  for (const auto& [section, findings] : report.sections) {
    const std::string prefix = section.empty() ? "" : section + ".";
    for (const Table& table : findings.tables) {
      const std::string stem = unused_stem(files, prefix + table.name, ".csv");
      files[stem + ".csv"] = to_csv(table, findings.origins);
      if (table.style == Table::Style::per_item) continue;
      files[stem + ".md"] = to_markdown(table, findings.origins);
      files[stem + ".tex"] = to_latex(table, findings.origins, stem);
    }
    for (const Plot& plot : findings.plots)
      files[unused_stem(files, prefix + "plot", ".svg") + ".svg"] = to_svg(plot);
  }
  return files;
}

}  // namespace

void write_folder(const Report& report, const fs::path& folder, const std::string& listing) {
  const Files files = render(report);
  std::set<std::string> current;
  for (const auto& [name, bytes] : files) current.insert(name);
  for (const auto& [name, source] : report.exports) {
    if (!current.insert(safe_file_name(name)).second)
      throw InputError("the export '{}' has the name of another of the run's files", name);
  }
  std::set<std::string> names = current;
  std::ifstream earlier(folder / listing);
  for (std::string name; std::getline(earlier, name);) names.insert(safe_file_name(name));

  // The listing is widened first and narrowed last, so that an interruption orphans no file.
  write_file(folder / listing, fmt::format("{}\n", fmt::join(names, "\n")));
  for (const auto& [name, bytes] : files) write_file(folder / name, bytes);
  for (const auto& [name, source] : report.exports) write_copy(folder / safe_file_name(name), source);
  for (const std::string& name : names) {
    if (!current.contains(name) && fs::is_regular_file(folder / name)) fs::remove(folder / name);
  }
  write_file(folder / listing, fmt::format("{}\n", fmt::join(current, "\n")));
}

}  // namespace roomlab::report
