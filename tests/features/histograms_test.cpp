#include "roomlab/features/histograms.hpp"

#include <doctest/doctest.h>

#include <numbers>
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "roomlab/core/error.hpp"
#include "support/vector_targets.hpp"

namespace roomlab::features {
namespace {

cv::Mat1b blotches(cv::Size size) {
  cv::Mat1b coarse(size / 5);
  cv::RNG(7).fill(coarse, cv::RNG::UNIFORM, 0, 256);
  cv::Mat1b picture;
  cv::resize(coarse, picture, size, 0, 0, cv::INTER_CUBIC);
  return picture;
}

/// A window's features by counting its pixels.
std::vector<std::uint8_t> counted_features(const HistogramLayout& layout, const IntegralHistograms& integrals,
                                           const std::vector<cv::Mat1b>& channels, const cv::Rect& window) {
  std::vector<std::uint8_t> features;
  for (std::size_t patch = 0; patch < layout.patches.size(); ++patch) {
    const cv::Rect cells = integrals.patch_of(window, static_cast<int>(patch));
    const cv::Rect pixels(cells.tl() * IntegralHistograms::kCell, cells.br() * IntegralHistograms::kCell);
    std::vector<std::array<int, 256>> counts(channels.size());
    for (std::size_t c = 0; c < channels.size(); ++c) {
      for (const std::uint8_t value : channels[c](pixels)) ++counts[c][value];
    }
    for (const auto [channel, low, high] : layout.bins) {
      const int* values = counts[channel].data();
      const double count =
          std::reduce(values + layout.edges[channel][low], values + layout.edges[channel][high]);
      features.push_back(static_cast<std::uint8_t>(std::sqrt(255 * 255 * count / pixels.area())));
    }
  }
  return features;
}

TEST_CASE("the paper's features are 92 histograms of 18 channels in 21 patches") {
  const HistogramLayout layout({});
  CHECK(layout.channels.size() == 18);
  CHECK(layout.histograms.size() == 92);
  CHECK(layout.patches.size() == 21);
  CHECK(HistogramLayout({.channels = {Transform::gabor}}).histograms.size() == 48);
  CHECK(HistogramLayout({.levels = 2}).patches.size() == 5);
  CHECK_THROWS_WITH_AS(HistogramLayout({.bins = {256}}), doctest::Contains("the limit is 65536"), InputError);
  CHECK_THROWS_AS(HistogramLayout({.maps = {}}), InputError);
}

TEST_CASE("integral histograms equal direct counts, with every instruction set") {
  // The picture has more than 65,536 pixels, so the integrals wrap around.
  const cv::Mat1b grey = blotches({320, 240});
  const std::array maps{grey, fine_grained_saliency(grey)};
  for (const HistogramOptions& options :
       {HistogramOptions{}, {.channels = {Transform::base}, .bins = {2, 7, 100}}}) {
    const HistogramLayout layout(options);
    std::vector<cv::Mat1b> channels;
    channels.reserve(layout.channels.size());
    for (const auto [map, transform, variant] : layout.channels) {
      channels.push_back(transformed(maps[static_cast<int>(map)], transform, variant));
    }
    std::vector<int> all(channels.size());
    std::iota(all.begin(), all.end(), 0);
    testing::on_every_vector_target([&] {
      IntegralHistograms integrals(layout, grey);
      integrals.build(all);
      for (const cv::Rect window :
           {cv::Rect(0, 0, 4, 4), {26, 0, 80, 80}, {97, 67, 9, 13}, {31, 17, 42, 14}}) {
        std::vector<std::uint8_t> features(layout.size());
        integrals.describe(window, features.data());
        CHECK((features == counted_features(layout, integrals, channels, window)));
      }
    });
  }
}

TEST_CASE("the count that a scan compares with is where the feature passes its threshold") {
  for (const int area : {9, 144, 5000, 57600}) {
    for (int threshold = 0; threshold < 255; ++threshold) {
      const int least = least_count_above(threshold, area);
      const auto feature = [&](double count) {
        return static_cast<int>(std::sqrt(255 * 255 * count / area));
      };
      REQUIRE(feature(least) > threshold);
      REQUIRE(feature(least - 1) <= threshold);
    }
    CHECK(least_count_above(255, area) > area);
  }
}

TEST_CASE("each Gabor channel answers most to its own wave, and not at all to flat grey") {
  for (int wave = 0; wave < 4; ++wave) {
    const double angle = std::numbers::pi / 4 * wave;
    const double frequency = 2 * std::numbers::pi / (wave % 2 == 0 ? 4 : 8);
    cv::Mat1b stripes(40, 40);
    for (int y = 0; y < 40; ++y) {
      for (int x = 0; x < 40; ++x)
        stripes(y, x) = cvRound(128 + 20 * std::sin(frequency * (x * std::cos(angle) + y * std::sin(angle))));
    }
    const int own = transformed(stripes, Transform::gabor, wave)(20, 20);
    for (int step = 1; step < 4; ++step)
      CHECK(own > 1.5 * transformed(stripes, Transform::gabor, (wave + step) % 4)(20, 20));
    CHECK(transformed(cv::Mat1b(40, 40, 200), Transform::gabor, wave)(20, 20) == 0);
  }
}

TEST_CASE("an edge is a uniform binary pattern, and a crossing is not") {
  const cv::Mat1b edge = (cv::Mat1b(3, 3) << 0, 5, 9, 0, 5, 9, 0, 5, 9);
  const cv::Mat1b crossing = (cv::Mat1b(3, 3) << 0, 9, 0, 9, 5, 9, 0, 9, 0);
  CHECK(transformed(edge, Transform::lbp, 0)(1, 1) < kUniformPatterns);
  CHECK(transformed(crossing, Transform::lbp, 0)(1, 1) >= kUniformPatterns);
}

TEST_CASE("light and dark spots are salient, and their background is not") {
  cv::Mat1b picture(120, 160, 128);
  picture(cv::Rect(30, 50, 10, 10)) = 220;
  picture(cv::Rect(110, 50, 10, 10)) = 60;
  const cv::Mat1b saliency = fine_grained_saliency(picture);
  CHECK(saliency(55, 35) > 240);
  CHECK(saliency(55, 115) > 240);
  CHECK(saliency(10, 80) < 10);
  CHECK(cv::countNonZero(fine_grained_saliency(cv::Mat1b(32, 32, 90))) == 0);
}

}  // namespace
}  // namespace roomlab::features
