#include "roomlab/core/model_file.hpp"
#include "roomlab/core/score_table.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/shapes/lexicon.hpp"
#include "stages/words/caption_words.hpp"
#include "stages/words/kinds.hpp"

namespace roomlab::stages {
namespace {

std::vector<shapes::Example> captioned_examples(const Dataset& train, const CaptionWords& captions,
                                                const shapes::Matches& matches) {
  std::map<std::string, int> series;
  std::vector<shapes::Example> examples;
  for (std::size_t i = 0; i < train.size(); ++i) {
    const Record& record = train.records[i];
    const int group = series.emplace(record.room, static_cast<int>(series.size())).first->second;
    examples.push_back({&matches.of(record.id), captions.of_picture[i], group, record.fold});
  }
  return examples;
}

struct LearnWords : Stage {
  shapes::LexiconOptions options;
  Path classes;
  Path matches;
  Path nouns;
  Path train;
  Path model;
  Path scores;
  Path places;

  void describe(Signature& signature) override {
    signature.options.with_presets(options);
    signature.input("classes", classes, kFragmentClasses, "The fragment classes.");
    signature.input("matches", matches, kFragmentMatches, "Their matches in training and test pictures.");
    signature.input("nouns", nouns, kNouns, "The head nouns of the training captions.");
    signature.input("train", train, kCorpus, "The training pictures' series and folds. Boxes are not read.");
    signature.output("model", model, kWordModel, "The model, for `roomlab predict`.");
    signature.output("scores", scores, kWordScores,
                     "Each word's probability, out-of-fold for training pictures.");
    signature.output("places", places, kDetections, "The same, with a box for each word in each picture.");
    signature.metric("compounds", "How many compounds the model has.");
  }

  void run(Context& context) const override {
    auto vocabulary = load_model<shapes::Vocabulary>(classes);
    const auto matched = load_model<shapes::Matches>(matches);
    const Dataset training = corpus::open_dataset(train);
    const CaptionWords captions(load_model<ScoreTable>(nouns), training);
    const std::vector<shapes::Example> examples = captioned_examples(training, captions, matched);
    shapes::TrainedLexicon trained = shapes::learn_lexicon(vocabulary, examples, captions.words, options);

    const auto words_in = [&](std::size_t i) {
      const auto example = std::ranges::find(examples, &matched.pictures[i], &shapes::Example::picture);
      return example == examples.end() ? trained.lexicon.describe(matched.pictures[i])
                                       : trained.held_out[example - examples.begin()];
    };
    const DetectionSet found{captions.words, matched.ids, parallel_map(matched.ids.size(), words_in)};
    ScoreTable table(matched.ids, captions.words);
    for (std::size_t i = 0; i < table.items.size(); ++i) {
      std::ranges::transform(found.detections[i], table.row(i).begin(), &Detection::probability);
    }
    context.findings.metrics["compounds"] = static_cast<double>(trained.lexicon.tokens.compounds.size());
    save_model(places, found);
    save_model(scores, table);
    save_model(model, shapes::WordModel{std::move(vocabulary), std::move(trained.lexicon)});
  }
};

const Registration<LearnWords> kLearnWords(
    "learn_words",
    "Learns which fragments and compounds go with which words, from captions alone (Eq. 2, 7 and 8).");

}  // namespace
}  // namespace roomlab::stages
