#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "features/cell_planes.hpp"
#include "roomlab/features/cell_channels.hpp"

namespace roomlab::features {
namespace {

cv::Mat1f local_mean(const cv::Mat1f& cells, int side) {
  cv::Mat1f mean;
  cv::blur(cells, mean, {side, side});
  return mean;
}

/// Seven channels.
void add_colours(CellPlanes& planes, const cv::Mat3b& picture, cv::Size cells) {
  cv::Mat3b half;
  cv::resize(picture, half, cells * 2, 0, 0, cv::INTER_AREA);
  std::array<cv::Mat, 3> bytes;
  cv::split(half, bytes.data());
  const std::array<cv::Mat1f, 3> parts{bytes[0], bytes[1], bytes[2]};
  const Plane blue(parts[0]);
  const Plane green(parts[1]);
  const Plane red(parts[2]);
  const auto light = [=](int x, int y) { return (blue(x, y) + green(x, y) + red(x, y)) * (1.0F / 765); };

  // Hues are relative to the picture's mean, which discounts the colour of the lamps.
  const auto hue = [&](const auto difference) {
    const cv::Mat1f raw =
        averaged<2>(cells, [=](int x, int y) { return difference(x, y) / (255 * light(x, y) + 25); });
    return cv::Mat1f(raw - cv::mean(raw)[0]);
  };
  const cv::Mat1f redness = hue([=](int x, int y) { return red(x, y) - green(x, y); });
  const cv::Mat1f yellowness = hue([=](int x, int y) { return green(x, y) - blue(x, y); });
  const Plane a(redness);
  const Plane b(yellowness);
  const cv::Mat1f lightness = averaged<2>(cells, light);
  const cv::Mat1f surroundings = local_mean(lightness, 15);
  const Plane own(lightness);
  const Plane around(surroundings);

  planes.add<1>(own);
  planes.add<1>([=](int x, int y) { return 0.5F + a(x, y); });
  planes.add<1>([=](int x, int y) { return 0.5F + b(x, y); });
  planes.add<1>([=](int x, int y) { return std::sqrt(std::abs(a(x, y)) + std::abs(b(x, y))); });
  planes.add<1>(
      [=](int x, int y) { return (own(x, y) + 0.02F) / (own(x, y) + around(x, y) + 0.04F) * 2 - 0.5F; });
  planes.add<2>([=](int x, int y) { return ramp(light(x, y), 0.7F, 0.95F); });
  planes.add<2>([=](int x, int y) { return ramp(light(x, y), 0.2F, 0.05F); });
}

/// Nine channels.
void add_gradients(CellPlanes& planes, const cv::Mat3b& picture, cv::Size cells) {
  cv::Mat1b grey;
  cv::cvtColor(picture, grey, cv::COLOR_BGR2GRAY);
  // The square root evens out contrast between light and shade.
  cv::Mat1f root = grey;
  cv::sqrt(root, root);
  const cv::Mat1f padded = bordered(root);
  const Plane level(padded);
  const auto dx = [=](int x, int y) { return level(x + 1, y) - level(x - 1, y); };
  const auto dy = [=](int x, int y) { return level(x, y + 1) - level(x, y - 1); };
  const cv::Mat1f magnitudes = averaged<1>(
      picture.size(), [=](int x, int y) { return std::sqrt(dx(x, y) * dx(x, y) + dy(x, y) * dy(x, y)); });
  const Plane magnitude(magnitudes);
  const cv::Mat1f strengths = averaged<kCellSize>(cells, magnitude);
  const cv::Mat1f norms = 1 / (local_mean(strengths, 5) + 0.25F);
  const Plane strength(strengths);
  const Plane norm(norms);

  planes.add<1>([=](int x, int y) { return 0.5F * std::sqrt(strength(x, y)); });
  planes.add<1>([=](int x, int y) { return 0.5F * strength(x, y) * norm(x, y); });
  planes.add<kCellSize>([=](int x, int y) { return ramp(magnitude(x, y), 0.4F, 0.1F); });
  for (int orientation = 0; orientation < 6; ++orientation) {
    const float angle = std::numbers::pi_v<float> / 6 * static_cast<float>(orientation);
    const float cosine = std::cos(angle);
    const float sine = std::sin(angle);
    // A gradient counts fully along the orientation, and not at all from 30 degrees away.
    constexpr float kCutOff = std::numbers::sqrt3_v<float> / 2;
    const cv::Mat1f energies = averaged<kCellSize>(cells, [=](int x, int y) {
      return std::max(std::abs(dx(x, y) * cosine + dy(x, y) * sine) - kCutOff * magnitude(x, y), 0.0F);
    });
    const Plane energy(energies);
    planes.add<1>([=](int x, int y) { return 0.8F * std::sqrt(energy(x, y) * norm(x, y) / (1 - kCutOff)); });
  }
}

}  // namespace

Family family_of(int channel) {
  constexpr std::array kEnds{7, kColourChannels, kColourChannels + 11, kColourChannels + 24};
  return static_cast<Family>(std::ranges::upper_bound(kEnds, channel) - kEnds.begin());
}

cv::Mat colour_channels(const cv::Mat3b& picture) {
  const cv::Size cells = picture.size() / kCellSize;
  CellPlanes planes(cells, kColourChannels);
  add_colours(planes, picture, cells);
  add_gradients(planes, picture, cells);
  return planes.interleaved();
}

}  // namespace roomlab::features
