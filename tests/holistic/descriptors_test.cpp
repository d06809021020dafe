#include "roomlab/holistic/descriptors.hpp"

#include <doctest/doctest.h>

#include <numbers>
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "roomlab/core/error.hpp"
#include "roomlab/simulate/simulate.hpp"

namespace roomlab::holistic {
namespace {

Dataset furnished_rooms(double scale = 1) {
  return simulate::simulate_views({.rooms = {{simulate::Building::home}, 1, 0},
                                   .frames = 1,
                                   .sensor = {.scale = scale, .noise = 0}},
                                  Seed{1})
      .dataset;
}

const Vocabulary& small_vocabulary() {
  static const Vocabulary vocabulary = learn_vocabulary(
      furnished_rooms(),
      {.local = {{Cue::edges, Cue::steps, Cue::tilt}, Place::room}, .dimensions = 12, .words = 10}, Seed{1});
  return vocabulary;
}

/// Waves of so many cycles a pixel, across and down.
Frame grating(cv::Size size, double across, double down) {
  Frame frame{.colour = cv::Mat3b(size)};
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const double wave = std::sin(2 * std::numbers::pi * (across * x + down * y));
      frame.colour(y, x) = cv::Vec3b::all(cv::saturate_cast<uchar>(128 + 60 * wave));
    }
  }
  return frame;
}

double total_of(std::span<const float> values) { return std::accumulate(values.begin(), values.end(), 0.0); }

TEST_CASE("filling holes keeps what was measured, and stays within the rim's depths") {
  cv::Mat1f truth(60, 81);
  for (int y = 0; y < truth.rows; ++y) truth.row(y) = 2 + 0.02 * y;
  cv::Mat1f depth = truth.clone();
  depth(cv::Rect(30, 20, 15, 12)) = 0;
  const cv::Mat1f filled = fill_holes(depth);
  CHECK(cv::norm(filled, truth, cv::NORM_INF, depth > 0) == 0);
  CHECK(cv::norm(filled, truth, cv::NORM_INF) < 0.12);
  CHECK(cv::countNonZero(fill_holes(cv::Mat1f(4, 4, 0.F))) == 0);
}

TEST_CASE("a SIFT window has unit length, and its gradients lie in the right bins") {
  const View view = make_view(grating({320, 240}, 0, 0.07), {.colour = true});
  const LocalDescriptors descriptors = local_descriptors(view, {.scales = 1});
  REQUIRE(descriptors.patterns.rows == 37 * 27);
  std::array<double, 8> energy{};
  for (int j = 0; j < 128; ++j) energy[j % 8] += std::pow(descriptors.patterns(500, j), 2);
  CHECK(energy[2] + energy[6] > 0.9);  // Down and up.
  CHECK(std::accumulate(energy.begin(), energy.end(), 0.0) <= 1);
}

TEST_CASE("windows in a hole are left out") {
  Frame frame = furnished_rooms().load(0);
  frame.depth.colRange(0, 160) = 0;
  const LocalDescriptors descriptors = local_descriptors(make_view(frame, {.depth = true}), {{Cue::steps}});
  REQUIRE(!descriptors.centres.empty());
  CHECK(std::ranges::min(descriptors.centres, {}, &cv::Point2f::x).x > 0.45);
}

TEST_CASE("each GIST filter answers most to its own wave") {
  for (int scale = 0; scale < 4; ++scale) {
    for (const int orientation : {0, 3, 4, 7}) {
      const double frequency = 0.3 / std::pow(1.85, scale);
      const double angle = std::numbers::pi * orientation / 8;
      const std::vector<float> gist =
          Gist{1}(grating({224, 224}, frequency * std::cos(angle), frequency * std::sin(angle)));
      CHECK(std::ranges::max_element(gist) - gist.begin() == 8 * scale + orientation);
    }
  }
}

TEST_CASE("GIST says where the texture is") {
  Frame frame = grating({256, 256}, 0.1, 0);
  frame.colour.rowRange(100, 256) = cv::Vec3b::all(128);
  const std::vector<float> gist = Gist{2}(frame);
  const auto strongest = std::ranges::max_element(gist) - gist.begin();
  CHECK(strongest % 4 < 2);
  CHECK(gist[strongest + 2] < gist[strongest] / 5);
}

TEST_CASE("a wall 3 m away fills the bins of upright surfaces at that range") {
  const Frame wall{.depth = cv::Mat1f(240, 320, 3.F),
                   .camera = {260, 260, 159.5F, 119.5F},
                   .floor = Floor{{0, -1, 0}, 1.25F}};
  const std::vector<float> tilts = SurfaceHistogram{1, 3, 1}(wall);
  CHECK(tilts[1] == doctest::Approx(1).epsilon(0.01));
  CHECK(SurfaceHistogram{1, 1, 2}(wall)[1] == doctest::Approx(std::log(3) / std::log(6)).epsilon(0.01));
  CHECK(SurfaceHistogram{2, 1, 1}(wall)[0] == doctest::Approx(0.5).epsilon(0.02));
}

TEST_CASE("a pyramid's cells add up to its bag of words, under Lazebnik's weights") {
  const Frame frame = furnished_rooms().load(1);
  const std::vector<float> bag = SpatialPyramid{small_vocabulary(), 0}(frame);
  const std::vector<float> pyramid = SpatialPyramid{small_vocabulary(), 2}(frame);
  REQUIRE(pyramid.size() == 21 * bag.size());
  CHECK(total_of(bag) == doctest::Approx(1).epsilon(1e-3));
  for (std::size_t word = 0; word < bag.size(); ++word) {
    double finest = 0;
    for (std::size_t cell = 5; cell < 21; ++cell) finest += pyramid[cell * bag.size() + word];
    CHECK(pyramid[word] == doctest::Approx(bag[word] / 4));
    CHECK(finest == doctest::Approx(bag[word] / 2).epsilon(1e-4));
  }
}

TEST_CASE("a Fisher vector hardly depends on mirroring or on the sensor's resolution") {
  const FisherVector fisher{small_vocabulary()};
  const Dataset rooms = furnished_rooms();
  const std::vector<float> first = fisher(rooms.load(0));
  CHECK(cv::norm(first) == doctest::Approx(1));
  CHECK(cv::norm(first, fisher(mirrored(make_view(rooms.load(0), fisher.senses())))) < 0.02);
  CHECK(cv::norm(first, fisher(furnished_rooms(2).load(0))) < 0.7 * cv::norm(first, fisher(rooms.load(1))));
}

TEST_CASE("frames that are blank, tiny or lopsided get finite features of the usual length") {
  const auto all_features = [](const Frame& frame) {
    std::vector<float> all;
    for (const auto& part :
         {SurfaceHistogram{}(frame), Gist{}(frame), FisherVector{small_vocabulary()}(frame),
          SpatialPyramid{small_vocabulary()}(frame)}) {
      all.insert(all.end(), part.begin(), part.end());
    }
    return all;
  };
  const std::size_t length = all_features(furnished_rooms().load(0)).size();
  for (const cv::Size size : {cv::Size(1, 1), cv::Size(900, 3), cv::Size(7, 500), cv::Size(160, 120)}) {
    for (const float depth : {0.F, 2.F}) {
      const std::vector<float> features = all_features({.colour = cv::Mat3b(size, cv::Vec3b()),
                                                        .depth = cv::Mat1f(size, depth),
                                                        .camera = {260, 260, 0, 0}});
      CHECK(features.size() == length);
      CHECK(std::isfinite(total_of(features)));
    }
  }
  CHECK_THROWS_AS(SurfaceHistogram{}(Frame{}), InputError);
}

TEST_CASE("a vocabulary is the same on any threads, and needs the pictures that it reads") {
  Dataset rooms = furnished_rooms();
  const VocabularyOptions options{.local = {{Cue::hues, Cue::creases}}, .dimensions = 8, .words = 5};
  Vocabulary alone;
  with_threads(1, [&] { alone = learn_vocabulary(rooms, options, Seed{3}); });
  CHECK(alone.words.centres == learn_vocabulary(rooms, options, Seed{3}).words.centres);
  rooms.load = [](std::size_t) { return grating({64, 64}, 0.1, 0); };
  CHECK_THROWS_WITH_AS(learn_vocabulary(rooms, options, {}), doctest::Contains("colour and depth"),
                       InputError);
}

}  // namespace
}  // namespace roomlab::holistic
