#include "roomlab/core/model_file.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/shapes/vocabulary.hpp"
#include "stages/words/kinds.hpp"

namespace roomlab::stages {
namespace {

struct ClusterFragments : Stage {
  shapes::VocabularyOptions options;
  Path train;
  Path classes;

  void describe(Signature& signature) override {
    signature.options.with_presets(options);
    signature.input("train", train, kCorpus, "The pictures to cut fragments from. Captions are not read.");
    signature.output("classes", classes, kFragmentClasses, "The fragment classes, and how they are matched.");
    signature.metric("classes", "How many classes there are.");
    signature.uses_seed = true;
  }

  void prepare(Preparation& /*preparation*/) override { options.check(); }

  void run(Context& context) const override {
    const shapes::Vocabulary vocabulary =
        shapes::learn_vocabulary(corpus::open_dataset(train), options, context.seed);
    save_model(classes, vocabulary);
    context.findings.metrics["classes"] = static_cast<double>(vocabulary.classes.size());
  }
};

const Registration<ClusterFragments> kClusterFragments(
    "fragment_classes", "Chains boundary fragments and clusters them (Wachsmuth and Swadzba, Eq. 3 to 6).");

}  // namespace
}  // namespace roomlab::stages
