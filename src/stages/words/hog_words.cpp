#include "roomlab/core/model_file.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/learn/classifier.hpp"
#include "roomlab/shapes/hog.hpp"
#include "stages/records.hpp"
#include "stages/words/caption_words.hpp"
#include "stages/words/kinds.hpp"

namespace roomlab::stages {
namespace {

ScoreTable hog_table(const Dataset& pictures, const shapes::HogOptions& options) {
  const auto rows = parallel_map(
      pictures.size(), [&](std::size_t i) { return shapes::describe_hog(pictures.load(i).colour, options); });
  ScoreTable table(record_ids(pictures.records), std::vector<std::string>(rows.at(0).size()));
  for (std::size_t i = 0; i < rows.size(); ++i) std::ranges::copy(rows[i], table.row(i).begin());
  return table;
}

learn::Labelling word_labelling(const Dataset& train, const CaptionWords& captions, std::size_t word) {
  learn::Labelling labelling{{"no " + captions.words[word], captions.words[word]}, record_ids(train.records)};
  for (std::size_t i = 0; i < train.size(); ++i) {
    labelling.labels.push_back(static_cast<int>(std::ranges::count(captions.of_picture[i], word)));
    labelling.folds.push_back(train.records[i].fold);
  }
  return labelling;
}

struct HogWords : Stage {
  shapes::HogOptions options;
  learn::ClassifierOptions svm{.scalings = {learn::Scaling::plain}, .kernels = {learn::Kernel::linear}};
  Path frames;
  Path nouns;
  Path train;
  Path scores;

  void describe(Signature& signature) override {
    options.describe(signature.options);
    signature.options.add("cost", svm.costs, "The SVM's costs, of which cross-validation chooses one a word.")
        .within(1e-6, 1e6);
    signature.input("frames", frames, kCorpus, "Training and test pictures.");
    signature.input("nouns", nouns, kNouns, "The head nouns of the training captions.");
    signature.input("train", train, kCorpus, "The training pictures' folds.");
    signature.output("scores", scores, kWordScores,
                     "Each word's probability, out-of-fold for training pictures.");
  }

  void run(Context& context) const override {
    const Dataset training = corpus::open_dataset(train);
    const CaptionWords captions(load_model<ScoreTable>(nouns), training);
    const std::array features{hog_table(corpus::open_dataset(frames), options)};
    const std::vector blocks{learn::rows_of(features[0], record_ids(training.records))};
    ScoreTable table(features[0].items, captions.words);
    parallel_for(captions.words.size(), [&](std::size_t word) {
      const learn::Labelling labelling = word_labelling(training, captions, word);
      const ScoreTable chances = learn::score_items(
          learn::train_classifier(blocks, labelling, svm, context.seed), labelling, features);
      for (std::size_t i = 0; i < table.items.size(); ++i) table.row(i)[word] = chances.row(i)[1];
    });
    save_model(scores, table);
  }
};

const Registration<HogWords> kHogWords("hog_words",
                                       "The reference for word shapes: HOG, and a linear SVM for each word.");

}  // namespace
}  // namespace roomlab::stages
