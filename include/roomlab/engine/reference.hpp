#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "roomlab/engine/ledger.hpp"

namespace roomlab::engine {

/// An accepted run, reduced to what a later one is compared with.
struct Reference {
  struct Stage {
    std::string label;
    std::string options;  ///< Hashes, like the next two.
    std::string code;
    std::string output;
  };

  std::string version{};
  Measures measures{};
  std::vector<Stage> stages{};
};

Reference reference_of(const RunRecord& run);
/// As JSON with a line for each metric and stage, so that a change reads well in a diff.
void write_reference(const std::filesystem::path& file, const Reference& reference);
Reference read_reference(const std::filesystem::path& file);

struct MetricCheck {
  std::string name{};
  double expected = 0;
  double found = 0;
  double tolerance = 0;
  std::string failure{};  ///< Empty if it passed.
};

/// Compares every metric of the reference. `tolerances` are the experiment's; docs/nightly.md has the rules.
std::vector<MetricCheck> check_metrics(const Reference& reference, const Measures& measures,
                                       const std::vector<Setting>& tolerances);

/// A sentence that names the first stage whose output differs, and says why. Empty if there is none.
std::string first_changed_stage(const Reference& before, const Reference& after);

}  // namespace roomlab::engine
