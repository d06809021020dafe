// The cost of the engine itself: 20 chains of 10 calls of sort, beside Snakemake and make.

#include <fmt/format.h>

#include <algorithm>

#include "roomlab/core/error.hpp"
#include "support/stopwatch.hpp"
#include "support/support.hpp"

namespace roomlab::testing {
namespace {

constexpr int kChains = 20;
constexpr int kLinks = 10;
constexpr int kRepeats = 3;

using Arguments = std::vector<std::string>;

/// Every chain starts from a different file, so that none of the 200 calls can be shared.
void write_workflows(const Scratch& folder) {
  std::string experiment;
  std::string makefile;
  std::string snakefile =
      fmt::format("rule all:\n    input: expand('c{{c}}_{}', c=range({}))\n", kLinks, kChains);
  for (int link = 1; link <= kLinks; ++link) {
    snakefile += fmt::format(
        "rule link{0}:\n    input: 'c{{c}}_{1}'\n    output: 'c{{c}}_{0}'\n"
        "    shell: 'sort {{input}} {{input}} -o {{output}}'\n",
        link, link - 1);
  }
  for (int chain = 0; chain < kChains; ++chain) {
    folder.write(fmt::format("c{}_0", chain), fmt::format("{}\n", chain));
    makefile += fmt::format("all: c{}_{}\n", chain, kLinks);
    for (int link = 1; link <= kLinks; ++link) {
      makefile += fmt::format("c{0}_{1}: c{0}_{2}\n\tsort $< $< -o $@\n", chain, link, link - 1);
      experiment += fmt::format("[stages.c{}_{}]\ntype = 'command'\n", chain, link);
      experiment +=
          link == 1
              ? fmt::format("files = 'c{}_0'\nrun = ['sort', '{{file}}', '{{file}}', '-o', '{{output}}']\n",
                            chain)
              : fmt::format(
                    "inputs = 'c{}_{}.output'\nrun = ['sort', '{{input}}', '{{input}}', '-o', "
                    "'{{output}}']\n",
                    chain, link - 1);
    }
  }
  folder.write("chains.toml", experiment);
  folder.write("Makefile", makefile);
  folder.write("Snakefile", snakefile);
}

struct Times {
  double cold = 1e9;
  double noop = 1e9;
};

Times best_times(const Arguments& command) {
  Times best;
  for (int repeat = 0; repeat < kRepeats; ++repeat) {
    const Scratch folder;
    write_workflows(folder);
    best.cold = std::min(best.cold, seconds_of(command, folder));
    best.noop = std::min(best.noop, seconds_of(command, folder));
  }
  return best;
}

/// A dry run of a chain of 10 stages, for each of 1000 values of its first stage's option.
double planning_seconds() {
  const Scratch folder;
  std::string experiment = "stages.s0 = {type = 'command', run = ['echo', '$n']}\n";
  for (int link = 1; link < kLinks; ++link) {
    experiment += fmt::format(
        "stages.s{} = {{type = 'command', inputs = 's{}.output', run = ['cp', '{{input}}', '{{output}}']}}\n",
        link, link - 1);
  }
  experiment += "sweep.n = [";
  for (int n = 0; n < 1000; ++n) experiment += fmt::format("'{}',", n);
  folder.write("sweep.toml", experiment + "]");
  return seconds_of({program(), "run", "sweep.toml", "--dry-run", "--cache", "cache"}, folder);
}

void run_benchmark() {
  const Times ours = best_times({program(), "run", "chains.toml", "--cache", "cache", "-j", "2"});
  const Times snakemake = best_times({"snakemake", "--cores", "2", "--quiet"});
  const Times make = best_times({"make", "-j", "2"});
  for (const auto& [name, times] : {std::pair{"roomlab", ours}, {"snakemake", snakemake}, {"make", make}}) {
    fmt::print("{0}_cold_seconds {1:.3f}\n{0}_noop_seconds {2:.3f}\n", name, times.cold, times.noop);
  }
  fmt::print("plan_10000_seconds {:.3f}\n", planning_seconds());
  fmt::print("cold_vs_snakemake {:.1f}\nnoop_vs_snakemake {:.1f}\n", snakemake.cold / ours.cold,
             snakemake.noop / ours.noop);
}

}  // namespace
}  // namespace roomlab::testing

int main() try { roomlab::testing::run_benchmark(); } catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
