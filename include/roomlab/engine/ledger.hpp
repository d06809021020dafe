#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "roomlab/engine/summary.hpp"

namespace SQLite {
class Database;
}

namespace roomlab::engine {

struct StageRecord {
  std::string label{};
  std::string status{};
  std::string key{};
  Ingredients ingredients{};
  std::string output_hash{};  ///< Of its outputs and metrics.
  double seconds = 0;
  std::string error{};
};

/// All that is kept of a run.
struct RunRecord {
  std::int64_t id = 0;
  std::string experiment{};
  std::string started{};  ///< UTC, in ISO 8601.
  double seconds = 0;
  std::string outcome{};  ///< "done", "failed", or "unfinished" for a run that is going or was killed.
  std::string host{};
  std::string version{};
  std::string command{};
  std::string seeds{};
  std::string data_hash{};  ///< Of all the outside data that it read.
  std::vector<StageRecord> stages{};
  Measures measures{};
};

/// The record of a run that starts now.
RunRecord open_record(const Experiment& experiment, const std::string& command);
void close_record(RunRecord& record, const Plan& plan, const std::vector<Outcome>& outcomes,
                  const Measures& measures);

/// "option rounds (64 to 128), code of detect": what differs between two runs of a stage.
std::string describe_changes(const Ingredients& before, const Ingredients& after);

/// The SQLite file in the cache folder that lists every run. docs/nightly.md gives its schema.
class Ledger {
 public:
  /// Makes the file if need be.
  explicit Ledger(const std::filesystem::path& cache);
  ~Ledger();

  static bool exists(const std::filesystem::path& cache);
  /// Throws InputError if there is none.
  static Ledger existing(const std::filesystem::path& cache);

  /// Adds the record, giving it its id, or brings it up to date.
  void write(RunRecord& record);

  /// Runs of one experiment, or of all, oldest first and without their stages and measures.
  std::vector<RunRecord> list(const std::string& experiment = "") const;
  /// Throws InputError if there is no such run.
  RunRecord read(std::int64_t id) const;
  /// The stages of the experiment's last run that came to an end, by label.
  std::map<std::string, StageRecord> last_stages(const std::string& experiment) const;

 private:
  std::filesystem::path file_;
  std::unique_ptr<SQLite::Database> database_;
};

}  // namespace roomlab::engine
