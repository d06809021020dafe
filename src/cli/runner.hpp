#pragma once

#include <filesystem>
#include <string>

#include "cli/folders.hpp"
#include "roomlab/engine/ledger.hpp"
#include "roomlab/report/report.hpp"

namespace roomlab::cli {

/// An experiment that has been checked, and can be run.
struct Prepared {
  engine::Experiment experiment;
  engine::Plan plan;
};

struct Finished {
  engine::RunRecord record;
  report::Report report;
  int exit_code = kDone;
};

/// Takes an experiment file to an output folder, for every command that does so.
class Runner {
 public:
  void describe(Command::Flags flags);

  const Folders& folders() const { return folders_; }

  /// Throws InputError for anything that is wrong with it.
  Prepared prepare(const std::filesystem::path& file);
  /// Runs it, records it in the ledger, and writes its results.
  Finished run(const Prepared& prepared, const std::filesystem::path& out);
  /// What `run` would compute, and why. It changes nothing.
  Table rehearse(const Prepared& prepared);
  /// Whether running it would reach out to the web.
  bool needs_harvest(const Prepared& prepared);

  engine::Cache& cache();

 private:
  void execute(const Prepared& prepared, engine::Schedule& schedule);

  Folders folders_;
  engine::Adjustments adjustments_;
  bool on_slurm_ = false;
  bool refresh_ = false;
  bool recompute_ = false;
  std::string occasion_;  ///< Different in every process.
  int threads_ = 0;
  std::optional<engine::Cache> cache_;
};

}  // namespace roomlab::cli
