#include "roomlab/features/cell_channels.hpp"

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include "roomlab/core/box.hpp"
#include "roomlab/core/seed.hpp"
#include "support/vector_targets.hpp"

namespace roomlab::features {
namespace {

cv::Mat random_cells(cv::Size size, int channels) {
  cv::Mat1b values(size.height, size.width * channels);
  cv::RNG(channels).fill(values, cv::RNG::UNIFORM, 0, 256);
  return values.reshape(channels);
}

/// The mean of a channel over a box, weighting each cell by the area that they share.
double weighted_mean(const cv::Mat& cells, int channel, const Box& box) {
  double total = 0;
  for (int y = 0; y < cells.rows; ++y) {
    for (int x = 0; x < cells.cols; ++x) {
      const Box cell{static_cast<float>(x * kCellSize), static_cast<float>(y * kCellSize), kCellSize,
                     kCellSize};
      total += intersection_area(cell, box) * cells.ptr(y, x)[channel];
    }
  }
  return total / box.area();
}

/// What a level camera 1.2 m up sees of a floor and a wall 4 m away.
constexpr Camera kHalfCamera{130, 130, 79.5, 59.5};
cv::Mat1f floor_and_wall() {
  cv::Mat1f depth(120, 160, 4);
  for (int y = 60; y < depth.rows; ++y)
    depth.row(y) = std::min(4.0F, 1.2F * kHalfCamera.fy / (y - kHalfCamera.cy));
  return depth;
}

TEST_CASE("pooling equals area-weighted means, with every instruction set") {
  const cv::Mat colour = random_cells({20, 15}, kColourChannels);
  const cv::Mat depth = random_cells({20, 15}, kDepthChannels);
  testing::on_every_vector_target([&] {
    const ChannelIntegral integral(colour, depth);
    CHECK(rc::check([&](std::uint64_t seed) {
      Random random(Seed{seed});
      const cv::Point2f corner(random.uniform(0, 20), random.uniform(0, 20));
      const cv::Size2f step(random.uniform(2, 20), random.uniform(2, 20));
      cv::Mat1b means(3 * 2, integral.channels());
      integral.pool(corner, step, {3, 2}, means[0]);
      const int x = random.integer(0, 2);
      const int y = random.integer(0, 1);
      const Box piece{corner.x + x * step.width, corner.y + y * step.height, step.width, step.height};
      for (int c = 0; c < integral.channels(); ++c) {
        const double expected = c < kColourChannels ? weighted_mean(colour, c, piece)
                                                    : weighted_mean(depth, c - kColourChannels, piece);
        RC_ASSERT(std::abs(means(y * 3 + x, c) - expected) < 0.51);
      }
    }));
  });
}

TEST_CASE("a piece beyond the picture repeats its edge") {
  const cv::Mat colour = random_cells({8, 8}, kColourChannels);
  cv::Mat1b means(2, kColourChannels);
  ChannelIntegral(colour, {}).pool({-16, 4}, {16, 4}, {2, 1}, means[0]);
  for (int c = 0; c < kColourChannels; ++c) CHECK(means(0, c) == colour.ptr(1, 0)[c]);
}

TEST_CASE("depth channels give the height and tilt of a known floor and wall") {
  const cv::Mat cells = depth_channels(floor_and_wall(), kHalfCamera, {{0, -1, 0}, 1.2F});
  const auto first_of = [](Family family) {
    int channel = 0;
    while (family_of(channel) != family) ++channel;
    return channel - kColourChannels;
  };
  const std::uint8_t* floor = cells.ptr(56, 40);
  const std::uint8_t* wall = cells.ptr(30, 40);
  const auto metres = [&](const std::uint8_t* cell) {
    return cell[first_of(Family::height)] / 255.0 * 2.6 - 0.1;
  };
  CHECK(std::abs(metres(floor)) < 0.02);
  CHECK(std::abs(metres(wall) - 1.17) < 0.02);
  CHECK(floor[first_of(Family::tilt)] == 255);
  CHECK(wall[first_of(Family::tilt)] == 102);
  CHECK(std::abs(wall[0] - floor[0] - kLevelsPerOctave * std::log2(4 / floor_and_wall()(112, 80))) < 2);
}

TEST_CASE("an upright edge and a level one fall in different gradient channels") {
  cv::Mat3b picture(32, 32, cv::Vec3b::all(40));
  picture.colRange(14, 32) = cv::Vec3b::all(200);
  const auto strongest = [](const cv::Mat& cells) {
    const std::uint8_t* orientations = cells.ptr(3, 3) + kColourChannels - 6;
    return std::max_element(orientations, orientations + 6) - orientations;
  };
  CHECK(strongest(colour_channels(picture)) == 0);
  CHECK(strongest(colour_channels(cv::Mat3b(picture.t()))) == 3);
}

TEST_CASE("holes are filled from their borders, and known depth is kept") {
  const cv::Mat1f truth = floor_and_wall();
  cv::Mat1f holed = truth.clone();
  holed(cv::Rect(20, 20, 40, 30)) = 0;
  holed(cv::Rect(100, 106, 30, 8)) = 0;
  const cv::Mat1f errors = cv::abs(filled_depth(holed, truth.size()) - truth);
  CHECK(cv::norm(errors, cv::NORM_INF) < 0.2);
  CHECK(cv::norm(errors, cv::NORM_INF, holed > 0) < 1e-5);
  CHECK(cv::checkRange(filled_depth(holed, {37, 211}), true, nullptr, 2, 4.1));
}

}  // namespace
}  // namespace roomlab::features
