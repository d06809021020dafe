#include "roomlab/core/model_file.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/shapes/matching.hpp"
#include "stages/words/kinds.hpp"

namespace roomlab::stages {
namespace {

struct MatchFragments : Stage {
  Path classes;
  Path frames;
  Path matches;

  void describe(Signature& signature) override {
    signature.input("classes", classes, kFragmentClasses, "The fragment classes.");
    signature.input("frames", frames, kCorpus, "The pictures to search.");
    signature.output("matches", matches, kFragmentMatches,
                     "Where each class fits each picture best, and how well.");
  }

  void run(Context& context) const override {
    save_model(matches, shapes::match_pictures(load_model<shapes::Vocabulary>(classes),
                                               corpus::open_dataset(frames), context.progress));
  }
};

const Registration<MatchFragments> kMatchFragments(
    "match_fragments", "Finds fragment classes in pictures by chamfer matching (Eq. 4).");

}  // namespace
}  // namespace roomlab::stages
