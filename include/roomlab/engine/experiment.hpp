#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "roomlab/engine/pipeline.hpp"

namespace roomlab::engine {

/// A name for a metric, and where it was used.
struct MetricName {
  std::string name{};
  Place place{};
};

/// A short name for a metric. With `best`, both are a stage's metrics, and `of` is taken from the
/// variant whose `best` is highest.
struct Alias {
  std::string name{};
  MetricName of{};
  std::optional<MetricName> best{};
  std::string among{};  ///< Only variants whose name contains this compete.
};

/// Either `columns`, for a row a variant, or `header` and `rows`, whose "{metric}" cells are filled in.
struct TableLayout {
  std::string name{};
  std::string title{};
  std::string note{};
  std::vector<std::string> header{};
  std::vector<MetricName> columns{};
  std::vector<std::vector<std::variant<Value, MetricName>>> rows{};
};

struct PlotLayout {
  std::string title{};
  std::string note{};
  std::string x_label{};
  std::string y_label{};
  MetricName x{};  ///< A swept key, a stage's metric, or "variant".
  std::vector<MetricName> y{};
  bool log_x = false;
};

/// One point of a sweep, seeds aside.
struct Variant {
  std::string name{};   ///< Empty if there is no sweep, and for the variant called "default".
  std::string group{};  ///< The named variant that this is a grid point of.
  std::vector<Setting> point{};
  std::vector<Setting> settings{};  ///< The named variant's, then the point.

  /// The full name of one of its stages' metrics.
  std::string qualify(const std::string& metric) const { return name.empty() ? metric : name + "." + metric; }
  std::string label() const { return name.empty() ? "default" : name; }
};

struct Experiment {
  std::filesystem::path file{};
  std::string name{};  ///< Its path below experiments/, without the extension: "real/home".
  std::string title{};
  std::string note{};
  Pipeline pipeline{};
  std::vector<Setting> settings{};  ///< From [params] and --set.
  std::vector<Variant> variants{};
  std::vector<Variant> left_out{};  ///< Variants that the command line removed.
  std::vector<std::int64_t> seeds{};
  std::vector<Alias> aliases{};
  std::vector<TableLayout> tables{};
  std::vector<PlotLayout> plots{};
  std::vector<Setting> exports{};     ///< File name to "stage.output".
  std::vector<Setting> tolerances{};  ///< Metric, which may hold *, to how far it may move.
  std::vector<Setting>
      resources{};  ///< "stage.resource", or "resource" for all, to what a cluster is asked for.
};

/// What the command line changes about an experiment.
struct Adjustments {
  std::vector<std::string> assignments{};  ///< "key=value". One for a swept key replaces that axis.
  std::vector<std::string> only{};         ///< Named variants to keep; all if empty.
};

Experiment read_experiment(const std::filesystem::path& file, const Adjustments& adjustments,
                           const Environment& environment);

/// Experiment::name for this file.
std::string experiment_name(const std::filesystem::path& file);

}  // namespace roomlab::engine
