// How processor time and peak memory grow with frames, picture size and classes. Each stage is computed
// by a run of the real program, on one thread, which finds the stages before it in the cache.
// `build/bench/bench_scale AXIS` measures one axis, and `large` trains on 15,000 frames instead.

#include <fmt/ranges.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <map>
#include <opencv2/imgproc.hpp>
#include <regex>
#include <set>

#include "roomlab/core/error.hpp"
#include "roomlab/core/parallel.hpp"
#include "roomlab/recognise/recogniser.hpp"
#include "rooms.hpp"
#include "support/support.hpp"

namespace roomlab::bench {
namespace {

using testing::Scratch;

struct Step {
  std::string name;
  std::string experiment;  ///< The stage, with all that it depends on.

  bool reads_rooms() const { return experiment.find("rooms.toml") != std::string::npos; }
};

std::vector<Step> read_steps(const char* name) {
  const std::regex stage(R"(stages\.(\w+) = .*)");
  const std::regex input(R"re("(\w+)\.\w+")re");
  std::map<std::string, std::set<std::string>> needs;
  std::vector<Step> steps;
  std::ifstream file(testing::source_folder() / "tests/bench/scale" / name);
  for (std::string line; std::getline(file, line);) {
    std::smatch match;
    if (!std::regex_match(line, match, stage)) continue;
    std::set<std::string> lines{line};
    for (std::sregex_iterator edge(line.begin(), line.end(), input), end; edge != end; ++edge)
      lines.merge(std::set(needs[edge->str(1)]));
    steps.push_back({match[1], fmt::format("{}\n", fmt::join(lines, "\n"))});
    needs[match[1]] = lines;
  }
  return steps;
}

struct Cost {
  double seconds = 0;
  double megabytes = 0;
};
using Costs = std::map<std::string, Cost>;

/// Through GNU time, because a child of this process would start with our own peak of memory.
Cost cost_of(std::vector<std::string> arguments, const Scratch& folder) {
  arguments.insert(arguments.begin(), {"time", "-f", "%U %S %M", "-o", "cost", testing::program()});
  const testing::Exit exit = testing::Child(arguments, folder.path()).wait();
  if (exit.code != 0) throw Error("{}", exit.err);
  double user = 0;
  double system = 0;
  double kibibytes = 0;
  std::ifstream(folder / "cost") >> user >> system >> kibibytes;
  return {user + system, kibibytes * 1024 / 1e6};
}

Cost cost_of_step(const Step& step, const Scratch& folder, const char* threads = "1") {
  folder.write("step.toml", step.experiment);
  return cost_of({"run", "step.toml", "--cache", "cache", "--out", "out", "-j", threads}, folder);
}

/// One way in which a job can grow.
struct Axis {
  std::string name;
  RoomsSize rooms{};
  int others = 0;  ///< The size of the catalogue and of the references; 0 leaves them out.
};

Costs measure(const Axis& axis, const std::vector<Step>& steps, const Scratch& folder) {
  fmt::print(stderr, "measuring {}\n", axis.name);
  const Dataset rooms = simulated_rooms(axis.rooms);
  write_rooms(rooms, folder.path());
  folder.write("catalogue.toml", fmt::format("format = 'simulated'\nsimulate = 'catalogue'\nseed = 90210\n"
                                             "catalogue = {{train = {}, test = {}}}\n",
                                             40 * axis.others, 10 * axis.others));
  Costs costs{{"inspect", cost_of({"inspect", "rooms.toml"}, folder)}};
  for (Step step : steps) {
    if (axis.others == 0 && !step.reads_rooms()) continue;
    if (step.name == "recogniser") step.experiment += "export.'rooms.model' = 'recogniser.model'\n";
    step.experiment = std::regex_replace(step.experiment, std::regex(R"re("\$tables")re"),
                                         fmt::to_string(50 * axis.others));
    costs[step.name] = cost_of_step(step, folder);
    if (step.name == "recogniser")
      std::filesystem::rename(folder / "out/rooms.model", folder / "rooms.model");
  }
  const auto [fx, fy, cx, cy] = rooms.load(0).camera;
  costs["predict"] = cost_of({"predict", "rooms.model", "rooms/test", "--depth-scale", "1000", "--camera",
                              fmt::format("{},{},{},{}", fx, fy, cx, cy), "-j", "1"},
                             folder);
  return costs;
}

/// Processor milliseconds from a decoded frame to the answer.
double library_time(const recognise::Recogniser& recogniser, const std::vector<Frame>& frames) {
  const std::clock_t start = std::clock();
  with_threads(1, [&] { std::ranges::for_each(frames, std::cref(recogniser)); });
  return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / std::ssize(frames);
}

void time_library(const std::filesystem::path& model) {
  const recognise::Recogniser recogniser(model);
  std::vector<Frame> frames;
  for (const cv::Size size : {cv::Size(320, 240), {640, 480}, {1280, 720}}) {
    const Dataset rooms = simulated_rooms({.train_rooms = 0, .test_rooms = 1, .picture = size});
    frames = parallel_map(rooms.size(), rooms.load);
    fmt::print("library_{}x{}_ms {:.1f}\n", size.width, size.height, library_time(recogniser, frames));
  }
  for (Frame& frame : frames) {
    cv::resize(frame.colour, frame.colour, {4000, 3000});
    cv::resize(frame.depth, frame.depth, {4000, 3000}, 0, 0, cv::INTER_NEAREST);
    frame.camera = frame.camera.scaled(4000.F / 1280, 3000.F / 720);
  }
  fmt::print("library_4000x3000_ms {:.1f}\n", library_time(recogniser, frames));
}

/// A Markdown table of seconds and megabytes, with their growth from the first axis.
void print_table(const std::vector<std::string>& names, const std::vector<Axis>& axes,
                 const std::vector<Costs>& costs) {
  fmt::print("| Stage | s | MB |");
  for (const Axis& axis : std::span(axes).subspan(1)) fmt::print(" {} |", axis.name);
  fmt::print("\n|---|--:|--:|");
  for (std::size_t a = 1; a < axes.size(); ++a) fmt::print("--:|");
  for (const std::string& name : names) {
    const Cost base = costs[0].at(name);
    fmt::print("\n| `{}` | {:.2f} | {:.0f} |", name, base.seconds, base.megabytes);
    for (const Costs& grown : std::span(costs).subspan(1)) {
      if (const auto cost = grown.find(name); cost != grown.end()) {
        fmt::print(" {:.1f}, {:.1f}", cost->second.seconds / base.seconds,
                   cost->second.megabytes / base.megabytes);
      }
      fmt::print(" |");
    }
  }
  fmt::print("\n\n");
}

void print_figures(const std::string& name, const Cost& cost) {
  fmt::print("{0}_seconds {1:.2f}\n{0}_megabytes {2:.0f}\n", name, cost.seconds, cost.megabytes);
  std::fflush(stdout);
}

void measure_growth(std::string_view only) {
  std::vector<Axis> axes{{"base", {}, 1},
                         {"frames", {.train_rooms = 240, .test_rooms = 60}, 10},
                         {"640x480", {.picture = {640, 480}}},
                         {"1280x720", {.picture = {1280, 720}}},
                         {"classes", {.subclasses = 10}}};
  std::erase_if(axes,
                [&](const Axis& axis) { return !only.empty() && axis.name != "base" && axis.name != only; });
  const std::vector<Step> steps = read_steps("stages.toml");
  const Scratch base;
  std::vector<Costs> costs{measure(axes[0], steps, base)};
  for (const Axis& axis : std::span(axes).subspan(1)) costs.push_back(measure(axis, steps, Scratch()));

  std::vector<std::string> names{"inspect", "predict"};
  std::ranges::transform(steps, std::back_inserter(names), &Step::name);
  print_table(names, axes, costs);
  for (std::size_t a = 0; a < axes.size(); ++a) {
    Cost all;
    for (const auto& [name, cost] : costs[a]) {
      print_figures(fmt::format("{}_{}", axes[a].name, name), cost);
      all = {all.seconds + cost.seconds, std::max(all.megabytes, cost.megabytes)};
    }
    print_figures(axes[a].name, all);
  }
  time_library(base / "rooms.model");
}

void measure_large() {
  const Scratch folder;
  write_rooms(simulated_rooms({.train_rooms = 750, .test_rooms = 25, .frames = 4}), folder.path());
  for (const Step& step : read_steps("large.toml"))
    print_figures("large_" + step.name, cost_of_step(step, folder, "2"));
}

}  // namespace
}  // namespace roomlab::bench

int main(int count, char** arguments) try {
  cv::setNumThreads(0);
  const std::string_view choice = count > 1 ? arguments[1] : "";
  if (choice == "large") {
    roomlab::bench::measure_large();
  } else {
    roomlab::bench::measure_growth(choice);
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
