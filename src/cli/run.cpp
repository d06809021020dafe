#include <iostream>

#include "cli/runner.hpp"
#include "roomlab/report/tables.hpp"

namespace roomlab::cli {
namespace {

class RunCommand : public Command {
 public:
  void describe(Flags flags) override {
    runner_.describe(flags);
    flags("out", boost::program_options::value(&out_)->value_name("DIR"),
          "The output folder (results/NAME).");
    flags("dry-run", boost::program_options::bool_switch(&dry_run_),
          "Say what would run and why, and do nothing.");
  }

  int run(const std::vector<std::string>& operands) override {
    const Prepared prepared = runner_.prepare(runner_.folders().experiment(operands[0]));
    if (dry_run_) {
      std::cout << report::to_terminal(runner_.rehearse(prepared));
      return kDone;
    }
    const std::filesystem::path out = out_.empty() ? "results/" + prepared.experiment.name : out_;
    const Finished finished = runner_.run(prepared, out);
    std::cout << report::to_terminal(finished.report) << "Report: " << (out / "report.html").string() << '\n';
    return finished.exit_code;
  }

 private:
  Runner runner_;
  std::string out_;
  bool dry_run_ = false;
};

const CommandRegistration<RunCommand> kRunCommand(
    {"run", "EXPERIMENT", "Runs an experiment, computing only what the cache lacks.",
     "roomlab run experiments/real/home.toml --data data --set seed=2"});

}  // namespace
}  // namespace roomlab::cli
