#include <doctest/doctest.h>

#include "recognise/tiny_models.hpp"
#include "support/forgery.hpp"

namespace roomlab::recognise {
namespace {

using testing::is_refused_with;

template <class Kind>
Kind& learner_of(Model& model) {
  return std::get<Kind>(model.parts[0].classifier.model);
}

template <class Kind>
Kind& descriptor_of(Model& model) {
  return std::get<Kind>(model.parts[0].descriptors[0]);
}

TEST_CASE("each descriptor gives as many numbers as it says") {
  for (const Model& model : testing::tiny_frame_recognisers()) {
    CHECK_FALSE(is_refused_with(model, [](Model&) {}));
    CHECK(Recogniser(model)(testing::tiny_frame()).parts == std::vector<std::string>{"whole"});
  }
}

TEST_CASE("a recogniser whose descriptors and classifiers do not fit together is refused") {
  using namespace holistic;
  const std::vector<Model> models = testing::tiny_frame_recognisers();
  CHECK(is_refused_with(models[0], [](Model& m) { descriptor_of<SurfaceHistogram>(m) = {-2, -2, 1}; }));
  CHECK(is_refused_with(models[0], [](Model& m) { descriptor_of<SurfaceHistogram>(m).tilt_bins = 3; }));
  CHECK(is_refused_with(models[0], [](Model& m) { learner_of<learn::Svm>(m).coefficients.rows = 9; }));
  CHECK(is_refused_with(models[0], [](Model& m) { m.fusions[0].pool.biases.push_back(0); }));
  CHECK(
      is_refused_with(models[2], [](Model& m) { descriptor_of<FisherVector>(m).vocabulary.local.cell = 0; }));
  CHECK(is_refused_with(models[2],
                        [](Model& m) { descriptor_of<FisherVector>(m).vocabulary.words.shares.clear(); }));
  CHECK(is_refused_with(models[2], [](Model& m) { learner_of<learn::Mixtures>(m).classes.pop_back(); }));
  CHECK(is_refused_with(models[3], [](Model& m) { descriptor_of<SpatialPyramid>(m).finest_level = 40; }));
  CHECK(is_refused_with(models[4], [](Model& m) { learner_of<learn::Network>(m).output_biases[0] = NAN; }));
}

TEST_CASE("a recogniser whose objects do not fit together is refused") {
  const Model model = testing::tiny_object_recogniser();
  CHECK_FALSE(is_refused_with(model, [](Model&) {}));
  CHECK(is_refused_with(model,
                        [](Model& m) { m.objects->reasoning.priors.given_scene[1].tree[0].parent = 7; }));
  CHECK(is_refused_with(
      model, [](Model& m) { m.objects->reasoning.priors.given_scene[0].table[0].objects.set(9); }));
  CHECK(is_refused_with(
      model, [](Model& m) { m.objects->reasoning.reliability.responses.thresholds.push_back(0); }));
  CHECK(is_refused_with(model, [](Model& m) { m.objects->reasoning.leaning.push_back(1); }));
  CHECK(is_refused_with(
      model, [](Model& m) { m.objects->detectors.depth_detectors[0].committee.scanner.unit = 0; }));
  CHECK(is_refused_with(
      model, [](Model& m) { m.objects->detectors.depth_detectors[0].gaussians->correlation = 1; }));
}

TEST_CASE("the library refuses a frame that no camera took") {
  const Recogniser recogniser(testing::tiny_object_recogniser());
  CHECK_THROWS_WITH_AS(recogniser({.colour = cv::Mat3b(1, 30'001)}),
                       doctest::Contains("30001x1, beyond the limit"), InputError);
  Frame frame = testing::tiny_frame();
  frame.camera.cx = NAN;
  CHECK_THROWS_WITH_AS(recogniser(frame), doctest::Contains("no camera of 40x30 has"), InputError);
}

TEST_CASE("depth too near or too far to be real counts as missing") {
  const Recogniser recogniser(testing::tiny_frame_recognisers()[0]);
  for (const float metres : {1e-39F, 1e30F}) {
    Frame frame = testing::tiny_frame();
    frame.depth = metres;
    CHECK(recogniser(frame).parts.empty());
  }
}

}  // namespace
}  // namespace roomlab::recognise
