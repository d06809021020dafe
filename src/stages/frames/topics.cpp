#include "roomlab/holistic/topics.hpp"

#include "roomlab/core/model_file.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/learn/classifier.hpp"
#include "stages/kinds.hpp"

namespace roomlab::stages {
namespace {

struct LatentTopics : Stage {
  holistic::TopicOptions options;
  Path words;
  Path train;
  Path features;

  void describe(Signature& signature) override {
    options.describe(signature.options);
    signature.input("words", words, kFeatures, "Each frame's bag of words.");
    signature.input("train", train, kCorpus, "The frames that the topics are learned from.");
    signature.output("features", features, kFeatures, "Each frame's mixture of topics.");
    signature.uses_seed = true;
  }

  void run(Context& context) const override {
    const auto bags = load_model<ScoreTable>(words);
    const std::vector<std::string> training = learn::scene_labelling(corpus::open_dataset(train)).items;
    const learn::Matrix topics =
        holistic::learn_topics(learn::rows_of(bags, training), options, context.seed);
    std::vector<std::string> names(topics.rows);
    for (int z = 0; z < topics.rows; ++z) names[z] = fmt::format("topic.{}", z);
    ScoreTable mixtures(bags.items, names);
    mixtures.values = holistic::fold_in(learn::rows_of(bags, bags.items), topics, options).values;
    save_model(features, mixtures);
  }
};

const Registration<LatentTopics> kLatentTopics("topics",
                                               "Reduces bags of words to mixtures of topics, by pLSA.");

}  // namespace
}  // namespace roomlab::stages
