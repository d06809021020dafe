#include <algorithm>
#include <iostream>

#include "cli/folders.hpp"
#include "roomlab/engine/ledger.hpp"

namespace roomlab::cli {
namespace {

std::uintmax_t bytes_under(const std::filesystem::path& folder) {
  std::uintmax_t bytes = 0;
  std::error_code not_a_folder;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, not_a_folder)) {
    if (entry.is_regular_file()) bytes += entry.file_size();
  }
  return bytes;
}

/// The keys that each experiment's last `keep` finished runs used.
std::set<std::string> keys_in_use(const engine::Ledger& ledger, int keep) {
  std::vector<engine::RunRecord> runs = ledger.list();
  std::ranges::reverse(runs);
  std::map<std::string, int> seen;
  std::set<std::string> keys;
  for (const engine::RunRecord& run : runs) {
    if (run.outcome == "unfinished" || ++seen[run.experiment] > keep) continue;
    for (const engine::StageRecord& stage : ledger.read(run.id).stages) keys.insert(stage.key);
  }
  return keys;
}

class GcCommand : public Command {
 public:
  void describe(Flags flags) override {
    folders_.describe_cache(flags);
    flags("keep", boost::program_options::value(&keep_)->value_name("N"),
          "Keep what each experiment's last N runs used (2). 0 keeps no stage.");
    flags("dry-run", boost::program_options::bool_switch(&dry_run_),
          "List what would go, and delete nothing.");
  }

  int run(const std::vector<std::string>& /*operands*/) override {
    if (keep_ < 0) throw InputError("--keep cannot be negative");
    const engine::Cache cache(folders_.environment().cache);
    const engine::Ledger ledger = engine::Ledger::existing(cache.root());
    const engine::HeldFolder alone(cache.root(), engine::HeldFolder::Hold::alone_or_fail);
    const std::set<std::string> kept = keys_in_use(ledger, keep_);

    std::set<std::filesystem::path> unused;
    std::error_code absent;
    for (const auto& shelf : {cache.entries_folder(engine::Nature::pure), cache.root() / "jobs"}) {
      for (const std::filesystem::path& folder : std::filesystem::directory_iterator(shelf, absent)) {
        if (!kept.contains(folder.filename())) unused.insert(folder);
      }
    }
    std::uintmax_t bytes = 0;
    for (const std::filesystem::path& folder : unused) {
      bytes += bytes_under(folder);
      if (dry_run_) std::cout << folder.string() << '\n';
      if (!dry_run_) std::filesystem::remove_all(folder);
    }
    if (!dry_run_) {
      cache.remove_abandoned_work();
      std::filesystem::remove(cache.root() / "file-hashes");
    }
    std::cout << fmt::format("{} {} folders, {:.1f} MB. Harvests, downloads and the ledger stay.\n",
                             dry_run_ ? "Would delete" : "Deleted", unused.size(),
                             static_cast<double>(bytes) / 1e6);
    return kDone;
  }

 private:
  Folders folders_;
  int keep_ = 2;
  bool dry_run_ = false;
};

const CommandRegistration<GcCommand> kGcCommand({"gc", "",
                                                 "Deletes stage results that recent runs did not use.",
                                                 "roomlab gc --dry-run"});

}  // namespace
}  // namespace roomlab::cli
