#pragma once

// What a stage has to tell people, as plain data. How it looks is the report module's business, so
// a change of appearance reruns no stage.

#include <compare>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace roomlab {

/// A figure with its uncertainty: an interval, or a mean and one standard deviation either side.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;

  void serialize(auto& archive) { archive(value, low, high); }
};

/// Text, a count, a measure (NaN shows as a dash) or an estimate.
using Cell = std::variant<std::string, std::int64_t, double, Estimate>;

struct Table {
  enum class Style {
    headline,  ///< Printed in the terminal as well.
    heat_map,  ///< A headline table whose measures, from 0 to 1, are shaded.
    detail,    ///< Only in the report and the table files.
    per_item,  ///< One row an item, such as predictions. Only written as CSV.
  };

  std::string name{};  ///< Part of its file name.
  std::string title{};
  std::string note{};
  Style style = Style::headline;
  std::vector<std::string> header{};
  std::vector<std::vector<Cell>> rows{};

  void serialize(auto& archive) { archive(name, title, note, style, header, rows); }
};

struct Series {
  std::string name{};
  std::vector<double> x{};
  std::vector<double> y{};
  std::vector<double> error{};  ///< Half the length of each error bar, or empty.
  bool line = true;
  bool markers = false;

  void serialize(auto& archive) { archive(name, x, y, error, line, markers); }
};

struct Plot {
  std::string title{};
  std::string note{};
  std::string x_label{};
  std::string y_label{};
  std::vector<Series> series{};
  std::vector<std::string> x_names{};  ///< If given, x = 0, 1, ... stand for these.
  bool log_x = false;
  bool equal_axes = false;  ///< For maps.

  void serialize(auto& archive) {
    archive(title, note, x_label, y_label, series, x_names, log_x, equal_axes);
  }
};

struct Picture {
  std::string encoded{};  ///< The bytes of a JPEG or PNG file.
  std::string caption{};
  std::vector<std::pair<std::string, double>> bars{};  ///< Probabilities drawn under the picture.

  void serialize(auto& archive) { archive(encoded, caption, bars); }
};

struct Gallery {
  std::string title{};
  std::string note{};
  std::vector<Picture> pictures{};

  void serialize(auto& archive) { archive(title, note, pictures); }
};

/// Where data came from. It follows the data down the graph, and every table states it.
struct Origin {
  std::string name{};
  bool simulated = false;
  std::string credit{};

  auto operator<=>(const Origin&) const = default;
  void serialize(auto& archive) { archive(name, simulated, credit); }
};

struct Findings {
  static constexpr auto kFileKind = "findings";
  static constexpr int kFileVersion = 1;

  std::map<std::string, double> metrics{};
  std::vector<Table> tables{};
  std::vector<Plot> plots{};
  std::vector<Gallery> galleries{};
  std::vector<std::string> warnings{};  ///< Shown on every run, cached or not.
  std::set<Origin> origins{};

  void serialize(auto& archive) { archive(metrics, tables, plots, galleries, warnings, origins); }
};

}  // namespace roomlab
