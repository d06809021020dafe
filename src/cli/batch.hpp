#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "cli/runner.hpp"

namespace roomlab::cli {

/// What became of one experiment of a batch.
struct BatchItem {
  std::string name{};
  std::string skipped{};  ///< Why it did not run, and how to get its data.
  std::vector<engine::Setting> tolerances{};
  std::optional<Finished> finished{};
};

/// Runs several experiments, each into a folder of its own under --out.
class Batch {
 public:
  void describe(Command::Flags flags);

  /// Each operand is an experiment or a folder of them. All are checked before any runs. One that
  /// was found in a folder is skipped if it lacks its data, or would have to harvest the web.
  void run(const std::vector<std::string>& operands, const std::function<void(const BatchItem&)>& visit);

  std::filesystem::path out() const { return out_; }
  std::filesystem::path cache() { return runner_.cache().root(); }

 private:
  Runner runner_;
  std::string out_ = "results";
  bool quick_ = false;
};

/// --references, and the layout of that folder.
class References {
 public:
  void describe(Command::Flags flags);

  /// Holds a folder for each data hash.
  std::filesystem::path of(const std::string& experiment) const {
    return std::filesystem::path(root_) / experiment;
  }
  std::filesystem::path file_for(const engine::RunRecord& run) const {
    return of(run.experiment) / run.data_hash / "reference.json";
  }

 private:
  std::string root_ = "results/reference";
};

}  // namespace roomlab::cli
