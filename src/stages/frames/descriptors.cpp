// The stages of whole-frame descriptors.

#include "roomlab/holistic/descriptors.hpp"

#include <atomic>

#include "roomlab/core/model_file.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "stages/frames/kinds.hpp"

namespace roomlab::stages {
namespace {

struct DescriptorStage : Stage {
  Path frames;
  Path features;
  Path model;

  void describe_ports(Signature& signature) {
    signature.input("frames", frames, kCorpus, "The frames to describe.");
    signature.output("features", features, kFeatures, "A row for each frame.");
    signature.output("model", model, kDescriptor, "What a recogniser needs to describe new frames alike.");
  }

  template <class Descriptor>
  void apply(const Descriptor& descriptor, Context& context) const {
    std::atomic<bool> lacking = false;
    const auto describe_frame = [&](const Frame& frame) {
      if (!holistic::senses_of(frame).covers(descriptor.senses())) lacking = true;
      return descriptor(frame);
    };
    save_model(features, holistic::describe_frames(corpus::open_dataset(frames), Descriptor::kFileKind,
                                                   describe_frame, context.progress));
    save_model(model, descriptor);
    if (lacking) {
      context.findings.warnings.emplace_back(
          "some frames lack the colour or depth that this descriptor reads, so their features say little");
    }
  }
};

/// A descriptor that is made of visual words.
struct VocabularyStage : DescriptorStage {
  Path train;

  void describe_ports(Signature& signature) {
    DescriptorStage::describe_ports(signature);
    signature.input("train", train, kCorpus, "The frames that the vocabulary is learned from.");
    signature.uses_seed = true;
  }

  holistic::Vocabulary learn(const holistic::VocabularyOptions& options, const Context& context) const {
    return holistic::learn_vocabulary(corpus::open_dataset(train), options, context.seed);
  }
};

/// A descriptor that learns nothing, and is its own options.
template <class Descriptor>
struct FixedDescriptorStage : DescriptorStage {
  Descriptor descriptor;

  void describe(Signature& signature) override {
    describe_ports(signature);
    descriptor.describe(signature.options);
  }

  void run(Context& context) const override { apply(descriptor, context); }
};

struct FisherVectorStage : VocabularyStage {
  using enum holistic::Cue;
  holistic::VocabularyOptions options{
      .local = {.cues = {edges, steps, creases}, .place = holistic::Place::room}, .dimensions = 96};

  void describe(Signature& signature) override {
    describe_ports(signature);
    options.describe(signature.options);
  }

  void run(Context& context) const override {
    apply(holistic::FisherVector{learn(options, context)}, context);
  }
};

struct SpatialPyramidStage : VocabularyStage {
  holistic::VocabularyOptions options{.local = {.stride = 1, .scales = 3}, .dimensions = 48, .words = 400};
  int finest_level = 2;

  void describe(Signature& signature) override {
    describe_ports(signature);
    options.describe(signature.options);
    signature.options
        .add("finest_level", finest_level,
             "The finest grid has 2^level cells a side. 0 gives a bag of words.")
        .within(0, 3);
  }

  void run(Context& context) const override {
    apply(holistic::SpatialPyramid{learn(options, context), finest_level}, context);
  }
};

const Registration<FixedDescriptorStage<holistic::SurfaceHistogram>> kSurfaceHistogram(
    "surface_histogram", "Describes frames by a joint histogram of height above the floor, tilt and range.");
const Registration<FixedDescriptorStage<holistic::Gist>> kGist(
    "gist", "Describes frames by Oliva and Torralba's GIST.");
const Registration<FisherVectorStage> kFisherVector(
    "fisher_vector",
    "Describes frames by Fisher vectors of dense local descriptors of colour, depth or both.");
const Registration<SpatialPyramidStage> kSpatialPyramid(
    "spatial_pyramid", "Describes frames by a spatial pyramid, or a bag, of visual words.");

}  // namespace
}  // namespace roomlab::stages
