#pragma once

// Recognisers of a few kilobytes, with every kind of part. They know two scenes, and nothing about them.

#include "roomlab/recognise/recogniser.hpp"

namespace roomlab::testing {

inline const std::vector<std::string> kTinyScenes{"hall", "office"};

/// A wall of random colours above a floor.
inline Frame tiny_frame(cv::Size size = {40, 30}) {
  Frame frame{cv::Mat3b(size), cv::Mat1f(size), {}, {100, 100, 19.5F, 14.5F}};
  cv::RNG(1).fill(frame.colour, cv::RNG::UNIFORM, 0, 256);
  for (int y = 0; y < size.height; ++y) frame.depth.row(y) = 60.0 / std::max(y, 20);
  return frame;
}

inline holistic::Vocabulary tiny_vocabulary() {
  return {{.cues = {holistic::Cue::tilt}, .place = holistic::Place::picture, .scales = 1},
          {learn::Matrix(16, 1, 0.1F), {0}},
          {learn::Matrix(2, 2, 0.5F), learn::Matrix(2, 2, 1), {0.5F, 0.5F}}};
}

inline recognise::Model tiny_recogniser(const recognise::Descriptor& descriptor, learn::Method method) {
  using learn::Matrix;
  const int width = static_cast<int>(std::visit([](const auto& any) { return any.size(); }, descriptor));
  const std::vector<float> ones(width, 1);
  learn::Classifier classifier{kTinyScenes, {{true, ones, ones}}, {}, {{1}, {0, 0}}};
  if (method == learn::Method::svm) {
    classifier.model = learn::Svm{{{learn::Kernel::rbf, 1, 1, Matrix(width, 1)}}, Matrix(1, 2), {0, 1}};
  } else if (method == learn::Method::network) {
    classifier.model = learn::Network{Matrix(width, 1), {1}, Matrix(1, 2), {0, 1}};
  } else {
    classifier.model = learn::Mixtures{{{{ones, Matrix(ones)}}, {}}};
  }
  return {.parts = {{"whole", {descriptor}, classifier}},
          .fusions = {{kTinyScenes, {"whole"}, {{1}, {0, 0}}}}};
}

inline std::vector<recognise::Model> tiny_frame_recognisers() {
  using enum learn::Method;
  return {tiny_recogniser(holistic::SurfaceHistogram{2, 2, 1}, svm),
          tiny_recogniser(holistic::PlaneDescriptor{.features = holistic::PlaneFeatureOptions::paper()}, svm),
          tiny_recogniser(holistic::FisherVector{tiny_vocabulary()}, gmm),
          tiny_recogniser(holistic::SpatialPyramid{tiny_vocabulary(), 1}, network),
          tiny_recogniser(holistic::Gist{1}, network)};
}

inline scene::Model tiny_reasoning(scene::InferenceOptions::Method method) {
  const scene::ObjectPrior prior{{{scene::ObjectSet(1), 0.5}}, {{0, -1, {0.3, 0.3}}}, 0.5};
  const scene::Responses::Levels levels{{0.9, 0.2}, {0.1, 0.8}};
  return {{kTinyScenes, {"bed"}, {prior, prior}},
          {{0.2F, {{0.5}}, {0.1}}, {{0.5F}, {{levels, levels}}}, {1, {0}, {{0, 1}}, {0, 0}}},
          {.method = method, .outer_samples = 4, .inner_samples = 4},
          1,
          {0.5, 0.5}};
}

inline recognise::Model tiny_object_recogniser() {
  const learn::Ensemble stump{.trees = {{.leaves = {-1, 1}}}, .unit = 0.01F, .floors = {-5}};
  const detect::Detector detector{.gaussians = detect::Gaussians{{0, 0, 1, -2}, {2, 2, 2, 2}},
                                  .committee = {stump, {stump, stump, stump, stump}, stump}};
  const detect::Model detectors{{"bed"}, {.smallest_window = 96, .proposals = 4}, {detector}, {detector}};
  return {.objects = {{detectors, tiny_reasoning({})}},
          .fusions = {{kTinyScenes, {"objects"}, {{1}, {0, 0}}}}};
}

}  // namespace roomlab::testing
