#include "engine/toys.hpp"

#include "roomlab/core/files.hpp"

namespace roomlab::engine {
namespace {

using Path = std::filesystem::path;
constexpr Kind kNumber{"number", ".txt"};

struct SumOptions {
  int add = 0;
  int times = 1;

  static SumOptions paper() { return {100, 2}; }
  void describe(OptionList& list) {
    list.add("add", add, "").within(-1000, 1000);
    list.add("times", times, "");
  }
};

/// (terms + add + the file's number + the seed, if asked) * times. It fails on 13.
struct Sum : Stage {
  SumOptions options;
  bool seeded = false;
  Path file;
  std::vector<Path> terms;
  Path sum;

  void describe(Signature& signature) override {
    signature.options.with_presets(options);
    signature.options.add("seeded", seeded, "");
    signature.options.add("file", file, "");
    signature.input_list("terms", terms, kNumber, "");
    signature.output("sum", sum, kNumber, "");
    signature.metric("value", "");
  }
  void prepare(Preparation& preparation) override {
    if (seeded) preparation.use_seed();
  }
  void run(Context& context) const override {
    std::int64_t total = options.add + static_cast<std::int64_t>(context.seed.value);
    for (const Path& term : terms) total += std::stoi(read_file(term));
    if (!file.empty()) total += std::stoi(read_file(file));
    total *= options.times;
    write_file(sum, fmt::to_string(total));
    if (total == 13) throw Error("unlucky");
    context.findings.metrics["value"] = static_cast<double>(total);
    context.findings.tables.push_back(
        {.name = "total", .header = {"Total"}, .rows = {{static_cast<double>(total)}}});
    if (seeded) context.findings.origins.insert({"dice", true});
  }
};

struct Words : Stage {
  Path number;
  Path words;

  void describe(Signature& signature) override {
    signature.input("number", number, kNumber, "The number.");
    signature.output("words", words, {"text", ".txt"}, "");
  }
  void run(Context& /*context*/) const override { write_file(words, "many"); }
};

/// A source that needs two attempts, and counts them in its workspace.
struct Flaky : Stage {
  Path sum;

  void describe(Signature& signature) override {
    signature.nature = Nature::source;
    signature.output("sum", sum, kNumber, "");
  }
  void run(Context& context) const override {
    if (std::filesystem::create_directory(context.workspace / "tried")) throw Error("connection lost");
    write_file(sum, "7");
  }
};

const Registration<Sum> kSum("sum", "");
const Registration<Words> kWords("words", "");
const Registration<Flaky> kFlaky("flaky", "");

}  // namespace

std::vector<std::string> ToyLab::Run::labels(Outcome::Status status) const {
  std::vector<std::string> found;
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    if (outcomes[i].status == status) found.push_back(plan.tasks[i].label);
  }
  return found;
}

ToyLab::Run ToyLab::run(const std::string& experiment, const std::vector<std::string>& assignments,
                        bool refresh) const {
  const Environment environment{folder / "data", folder / "cache", folder / "built-in"};
  Cache cache(environment.cache);
  const Experiment read = read_experiment(folder.write("e.toml", experiment), {assignments}, environment);
  Run result{make_plan(read, environment, cache.hashes()), {}, {}};
  Observer nobody;
  Schedule schedule(result.plan, cache, nobody, refresh);
  run_locally(schedule, environment, cache);
  result.outcomes = schedule.outcomes();
  result.summary = summarise(read, result.plan, result.outcomes);
  return result;
}

std::string ToyLab::refusal(const std::string& experiment,
                            const std::vector<std::string>& assignments) const {
  try {
    run(experiment, assignments);
  } catch (const InputError& error) {
    const std::string message = error.what();
    return message.starts_with(folder.path().string()) ? message.substr(folder.path().string().size() + 1)
                                                       : message;
  }
  return "accepted";
}

}  // namespace roomlab::engine
