#include "roomlab/corpus/split.hpp"

#include <array>
#include <set>

#include "stages/kinds.hpp"

namespace roomlab::stages {
namespace {

struct SplitTally {
  std::set<std::string> rooms;
  std::int64_t frames = 0;
};

void report_split(const corpus::Split& split, Findings& findings) {
  // Training and test side of each scene, then of the frames without one, then of all.
  std::vector<std::array<SplitTally, 2>> tallies(split.scenes.size() + 2);
  for (const corpus::Split::Member& member : split.members) {
    const Record& record = member.record;
    for (const std::size_t row :
         {record.scene < 0 ? split.scenes.size() : record.scene, tallies.size() - 1}) {
      SplitTally& tally = tallies[row][record.is_training() ? 0 : 1];
      tally.rooms.insert(record.room);
      ++tally.frames;
    }
  }
  std::vector<std::string> names = split.scenes;
  names.insert(names.end(), {"(no scene)", "(all)"});
  Table table{.name = "split",
              .title = "Rooms and frames",
              .style = Table::Style::detail,
              .header = {"scene", "training rooms", "training frames", "test rooms", "test frames"}};
  for (std::size_t row = 0; row < names.size(); ++row) {
    const auto& [train, test] = tallies[row];
    if (row == split.scenes.size() && train.frames + test.frames == 0) continue;
    table.rows.push_back(
        {names[row], std::ssize(train.rooms), train.frames, std::ssize(test.rooms), test.frames});
  }
  findings.tables.push_back(std::move(table));
  findings.metrics["train_frames"] = static_cast<double>(tallies.back()[0].frames);
  findings.metrics["test_frames"] = static_cast<double>(tallies.back()[1].frames);
  findings.warnings = split.warnings;
}

struct SplitCorpus : Stage {
  corpus::SplitOptions options;
  Path input;
  Path test_input;
  Path train;
  Path frames;
  Path truth;

  void describe(Signature& signature) override {
    signature.input("corpus", input, kCorpus, "The frames to divide.");
    signature.optional_input(
        "test_corpus", test_input, kCorpus,
        "Test on this corpus instead. Of a corpus with a split, only the matching side is used.");
    options.describe(signature.options);
    signature.output("train", train, kCorpus, "The training frames, with labels and folds.");
    signature.output("frames", frames, kCorpus, "Training and test frames, with the test labels withheld.");
    signature.output("truth", truth, kCorpus, "All labels and no pictures, for evaluation.");
    signature.metric("train_frames", "How many frames train.");
    signature.metric("test_frames", "How many frames test.");
  }

  void prepare(Preparation& preparation) override {
    if (options.samples()) preparation.use_seed();
  }

  void run(Context& context) const override {
    const corpus::StoredCorpus source = corpus::open_corpus(input);
    const corpus::StoredCorpus other =
        test_input.empty() ? corpus::StoredCorpus{} : corpus::open_corpus(test_input);
    const corpus::Split split =
        corpus::make_split(source, test_input.empty() ? nullptr : &other, options, context.seed);
    corpus::write_split(split, train, frames, truth);
    report_split(split, context.findings);
  }
};

const Registration<SplitCorpus> kSplitCorpus(
    "split", "Chooses classes, and divides rooms into training folds and a test side.");

}  // namespace
}  // namespace roomlab::stages
