#include "roomlab/core/model_file.hpp"
#include "roomlab/grounding/train.hpp"
#include "stages/grounding/kinds.hpp"

namespace roomlab::stages {
namespace {

struct TrainGrounding : Stage {
  Path references;
  Path model;
  grounding::Options options;

  void describe(Signature& signature) override {
    signature.input("references", references, kReferences, "The descriptions to learn from.");
    signature.options.with_presets(options);
    signature.output("model", model, kGroundingModel, "A model for `roomlab predict`.");
    signature.uses_seed = true;
  }

  void run(Context& context) const override {
    save_model(model, grounding::train(load_model<grounding::Corpus>(references), options, context.seed));
  }
};

struct ResolveReferences : Stage {
  Path references;
  Path answers;
  grounding::Options options;
  std::vector<std::string> speakers;

  void describe(Signature& signature) override {
    signature.input("references", references, kReferences, "The descriptions of two or more speakers.");
    signature.options.with_presets(options);
    signature.options.add("speakers", speakers, "The speakers to leave out in turn. Empty means all.");
    signature.output("answers", answers, kGroundingAnswers, "The posteriors for each of their utterances.");
    signature.uses_seed = true;
  }

  void run(Context& context) const override {
    save_model(answers, grounding::leave_speakers_out(load_model<grounding::Corpus>(references), speakers,
                                                      options, context.seed, context.progress));
  }
};

const Registration<TrainGrounding> kTrainGrounding(
    "train_grounding",
    "Learns which objects words mean, from all speakers (Wachsmuth and Swadzba, section 2).");
const Registration<ResolveReferences> kResolveReferences(
    "resolve_references", "Finds the objects that each speaker means, with a model trained on the others.");

}  // namespace
}  // namespace roomlab::stages
