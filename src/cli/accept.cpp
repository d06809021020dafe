#include <iostream>

#include "cli/batch.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/engine/reference.hpp"

namespace roomlab::cli {
namespace {

class AcceptCommand : public Command {
 public:
  void describe(Flags flags) override {
    batch_.describe(flags);
    references_.describe(flags);
  }

  int run(const std::vector<std::string>& operands) override {
    int exit_code = kDone;
    batch_.run(operands, [&](const BatchItem& item) {
      if (!item.finished) return;
      if (item.finished->exit_code != kDone) {
        std::cerr << item.name << " is not accepted, as a stage failed.\n";
        exit_code = kFailed;
        return;
      }
      const std::filesystem::path file = references_.file_for(item.finished->record);
      engine::write_reference(file, engine::reference_of(item.finished->record));
      write_file(file.parent_path() / "tables.md", report::to_markdown(item.finished->report));
      std::cout << fmt::format("Accepted {} as {}\n", item.name, file.string());
    });
    return exit_code;
  }

 private:
  Batch batch_;
  References references_;
};

const CommandRegistration<AcceptCommand> kAcceptCommand(
    {"accept", "EXPERIMENT...", "Runs experiments, and keeps their figures as the reference for this data.",
     "roomlab accept experiments/real/home.toml"});

}  // namespace
}  // namespace roomlab::cli
