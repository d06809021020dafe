// The model files that users load. Each is signed afresh, so that damage gets past the checksum, and then
// used.

#include "fuzz/target.hpp"
#include "recognise/tiny_models.hpp"
#include "shapes/tiny_model.hpp"
#include "support/forgery.hpp"

namespace roomlab::fuzz {
namespace {

using testing::body_of;
using testing::load_forged;

void recognise_frame(const recognise::Recogniser& recogniser, const Frame& frame) {
  allowing_refusal([&] {
    const recognise::Recognition room = recogniser(frame);
    expect(room.posterior.size() == recogniser.scenes().size() && room.confidence() > 0, "a posterior");
  });
}

/// Sampling may rightly take hours.
bool is_quick(const scene::InferenceOptions& options) {
  return options.outer_samples < 1000 && options.inner_samples < 1000;
}

void use_recogniser(std::string_view input) {
  auto model = load_forged<recognise::Model>(folder(), input);
  if (model.objects && !is_quick(model.objects->reasoning.options)) return;
  recognise_frame(recognise::Recogniser(std::move(model)), testing::tiny_frame());
}

Texts recogniser_seeds() {
  Texts seeds;
  for (const recognise::Model& model : testing::tiny_frame_recognisers()) seeds.push_back(body_of(model));
  return seeds;
}

const Target kRecogniser("recogniser", recogniser_seeds, use_recogniser);
const Target kDetectors(
    "detectors", [] { return Texts{body_of(testing::tiny_object_recogniser())}; }, use_recogniser);

const Target kSceneModel(
    "scene_model",
    [] {
      using enum scene::InferenceOptions::Method;
      using testing::tiny_reasoning;
      return Texts{body_of(tiny_reasoning(likelihood)), body_of(tiny_reasoning(exact)),
                   body_of(tiny_reasoning(sampled))};
    },
    [](std::string_view input) {
      const auto model = load_forged<scene::Model>(folder(), input);
      if (!is_quick(model.options) || model.priors.objects.empty()) return;
      allowing_refusal(
          [&] { scene::Inference(model).posterior(std::vector<Detection>{{0, {1, 1, 5, 5}, 0.9F}}); });
    });

const Target kWordModel(
    "word_model",
    [] {
      shapes::WordModel translating = testing::tiny_word_model();
      translating.lexicon.weights.reset();
      return Texts{body_of(testing::tiny_word_model()), body_of(translating)};
    },
    [](std::string_view input) {
      const auto model = load_forged<shapes::WordModel>(folder(), input);
      const shapes::PictureMatch match =
          shapes::Matcher(model.vocabulary).match(testing::tiny_frame().colour);
      expect(model.lexicon.describe(match).size() == model.lexicon.words.size(), "an answer for each word");
    });

/// What a robot's program might hand to the library.
struct OddFrame {
  std::uint8_t model = 0;
  std::uint8_t senses = 3;
  std::uint8_t width = 40;
  std::uint8_t height = 30;
  Camera camera{100, 100, 19.5F, 14.5F};
  std::array<float, 3> depths{1, 2, 0};  ///< Each fills a stripe.
};

const Target kFrame(
    "frame",
    [] {
      const OddFrame usual;
      return Texts{{reinterpret_cast<const char*>(&usual), sizeof usual}};
    },
    [](std::string_view input) {
      static const auto models = [] {
        std::vector<recognise::Model> all = testing::tiny_frame_recognisers();
        all.push_back(testing::tiny_object_recogniser());
        return all;
      }();
      OddFrame odd;
      input.copy(reinterpret_cast<char*>(&odd), sizeof odd);
      Frame frame = testing::tiny_frame({1 + odd.width, 1 + odd.height});
      frame.camera = odd.camera;
      for (int x = 0; x < frame.depth.cols / 2; ++x) frame.depth.col(x) = odd.depths[x / 4 % 3];
      if ((odd.senses & 1) == 0) frame.colour.release();
      if ((odd.senses & 2) == 0) frame.depth.release();
      recognise_frame(recognise::Recogniser(models[odd.model % models.size()]), frame);
    });

}  // namespace
}  // namespace roomlab::fuzz
