#include "roomlab/core/model_file.hpp"
#include "roomlab/core/score_table.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/shapes/nouns.hpp"
#include "stages/records.hpp"
#include "stages/words/kinds.hpp"

namespace roomlab::stages {
namespace {

struct HeadNouns : Stage {
  shapes::NounOptions options;
  Path input;
  Path train;
  Path truth;

  void describe(Signature& signature) override {
    options.describe(signature.options);
    signature.input("corpus", input, kCorpus, "All captions, with their sides of the split.");
    signature.output("train", train, kNouns, "The head nouns of the training captions.");
    signature.output("truth", truth, kNouns, "Those of all captions, for evaluation.");
    signature.metric("unnamed", "How many captions have none of the nouns.");
  }

  void prepare(Preparation& /*preparation*/) override { const shapes::NounFinder refuses_bad_lists(options); }

  void run(Context& context) const override {
    const Dataset captioned = corpus::open_dataset(input);
    const shapes::NounFinder finder(options);
    ScoreTable table(record_ids(captioned.records), finder.nouns());
    Table listing{.name = "nouns",
                  .title = "Head nouns",
                  .style = Table::Style::per_item,
                  .header = {"picture", "caption", "nouns"}};
    std::size_t unnamed = 0;
    for (std::size_t i = 0; i < captioned.size(); ++i) {
      const Record& record = captioned.records[i];
      std::vector<std::string> names;
      for (const int noun : finder.find(record.caption)) {
        table.row(i)[noun] = 1;
        names.push_back(finder.nouns()[noun]);
      }
      unnamed += names.empty() ? 1 : 0;
      listing.rows.push_back({record.id, record.caption, fmt::format("{}", fmt::join(names, "; "))});
    }
    if (unnamed == captioned.size()) {
      throw InputError(
          "none of the {} pictures has a caption with one of the nouns ({}); add yours to extra_nouns",
          captioned.size(), fmt::join(finder.nouns(), ", "));
    }
    save_model(train, table.select(record_ids(boxed_records(captioned, Side::training, {}))));
    save_model(truth, table);
    context.findings.metrics["unnamed"] = static_cast<double>(unnamed);
    context.findings.tables.push_back(std::move(listing));
  }
};

const Registration<HeadNouns> kHeadNouns("head_nouns",
                                         "Finds what each caption names, by rules and a word list.");

}  // namespace
}  // namespace roomlab::stages
