#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "roomlab/features/histograms.hpp"

namespace roomlab::features {
namespace {

/// The square root of a response, as a byte that is full at `largest`. Most responses are weak, and
/// without the root they would share the first bin.
cv::Mat1b root_scaled(cv::Mat1f response, double largest) {
  cv::sqrt(response, response);
  cv::Mat1b bytes;
  response.convertTo(bytes, CV_8U, 255 / std::sqrt(largest));
  return bytes;
}

/// The magnitude of a complex Gabor filter. Its envelope is round, so it is a filter along x followed by
/// one along y. Upright orientations have a wavelength of 4 pixels, and diagonal ones twice that.
cv::Mat1b gabor_energy(const cv::Mat1b& map, int orientation) {
  const double wavelength = orientation % 2 == 0 ? 4 : 8;
  const double angle = std::numbers::pi / 4 * orientation;
  const int radius = orientation % 2 == 0 ? 3 : 5;
  const auto taps = [&](double direction) {
    const cv::Mat1f envelope = cv::getGaussianKernel(2 * radius + 1, radius / 2.0, CV_32F);
    std::array<cv::Mat1f, 2> parts{envelope.clone(), envelope.clone()};
    for (int i = -radius; i <= radius; ++i) {
      const double phase = 2 * std::numbers::pi / wavelength * direction * i;
      parts[0](i + radius) *= static_cast<float>(std::cos(phase));
      parts[1](i + radius) *= static_cast<float>(std::sin(phase));
    }
    // A wave must not respond to plain brightness.
    if (std::abs(direction) > 0.1) parts[0] -= envelope * cv::sum(parts[0])[0];
    return parts;
  };
  const auto [x_even, x_odd] = taps(std::cos(angle));
  const auto [y_even, y_odd] = taps(std::sin(angle));
  const cv::Mat1f values = map;
  const auto filtered = [&](const cv::Mat1f& along_x, const cv::Mat1f& along_y) {
    cv::Mat1f result;
    cv::sepFilter2D(values, result, CV_32F, along_x, along_y);
    return result;
  };
  cv::Mat1f real = filtered(x_even, y_even);
  cv::Mat1f imaginary = orientation == 2 ? filtered(x_even, y_odd) : filtered(x_odd, y_even);
  if (orientation % 2 == 1) {
    real -= filtered(x_odd, y_odd);
    imaginary += filtered(x_even, y_odd);
  }
  cv::magnitude(real, imaginary, real);
  return root_scaled(real, 16);
}

cv::Mat1b gradient_part(const cv::Mat1b& map, bool orientation) {
  cv::Mat1f dx;
  cv::Mat1f dy;
  cv::Sobel(map, dx, CV_32F, 1, 0);
  cv::Sobel(map, dy, CV_32F, 0, 1);
  if (!orientation) {
    cv::magnitude(dx, dy, dx);
    return root_scaled(dx, 512);
  }
  // As in HOG, opposite directions are one orientation: half a turn wraps around the byte. The offset
  // keeps the common upright edges off the border between two bins.
  cv::phase(dx, dy, dx);
  cv::Mat1w turns;
  dx.convertTo(turns, CV_16U, 256 / std::numbers::pi, 8);
  cv::Mat1b bytes(map.size());
  std::transform(turns[0], turns[0] + turns.total(), bytes[0], [](int turn) { return turn % 256; });
  return bytes;
}

cv::Mat1b binary_patterns(const cv::Mat1b& map, int radius) {
  static const cv::Mat1b kNumbers = [] {
    std::array<std::uint8_t, 256> patterns{};
    std::iota(patterns.begin(), patterns.end(), 0);
    std::ranges::stable_partition(patterns, [](std::uint8_t bits) {
      return std::popcount(static_cast<std::uint8_t>(bits ^ std::rotl(bits, 1))) <= 2;
    });
    cv::Mat1b numbers(1, 256);
    for (int i = 0; i < 256; ++i) numbers(patterns[i]) = i;
    return numbers;
  }();

  cv::Mat1b padded;
  cv::copyMakeBorder(map, padded, radius, radius, radius, radius, cv::BORDER_REPLICATE);
  cv::Mat1b codes = cv::Mat1b::zeros(map.size());
  const int width = map.cols;
  for (int bit = 0; bit < 8; ++bit) {
    const double angle = std::numbers::pi / 4 * bit;
    const cv::Point offset(cvRound(radius * std::cos(angle)), cvRound(radius * std::sin(angle)));
    const auto mask = static_cast<std::uint8_t>(1 << bit);
    for (int y = 0; y < map.rows; ++y) {
      const std::uint8_t* centre = map[y];
      const std::uint8_t* neighbour = padded[y + radius + offset.y] + radius + offset.x;
      std::uint8_t* code = codes[y];
      for (int x = 0; x < width; ++x) code[x] |= neighbour[x] >= centre[x] ? mask : 0;
    }
  }
  cv::LUT(codes, kNumbers, codes);
  return codes;
}

}  // namespace

cv::Mat1b fine_grained_saliency(const cv::Mat1b& grey) {
  cv::Mat1b centre;
  cv::GaussianBlur(grey, centre, {5, 5}, 0);
  cv::Mat1w on = cv::Mat1w::zeros(grey.size());
  cv::Mat1w off = cv::Mat1w::zeros(grey.size());
  constexpr int kWidest = 112;
  cv::Mat1i sums;
  cv::integral(centre, sums);
  // Repeating the integral image's edge clips each square to the picture.
  cv::copyMakeBorder(sums, sums, 0, 0, kWidest, kWidest, cv::BORDER_REPLICATE);
  const int width = grey.cols;
  std::vector<float> inverse_widths(width);
  for (const int radius : {12, 24, 48, 28, 56, kWidest}) {
    for (int x = 0; x < width; ++x) {
      inverse_widths[x] =
          1.0F / static_cast<float>(std::min(x + radius + 1, width) - std::max(x - radius, 0));
    }
    for (int y = 0; y < grey.rows; ++y) {
      const int first = std::max(y - radius, 0);
      const int last = std::min(y + radius + 1, grey.rows);
      const float inverse_height = 1.0F / static_cast<float>(last - first);
      const int* top = sums[first] + kWidest;
      const int* bottom = sums[last] + kWidest;
      const std::uint8_t* own = centre[y];
      std::uint16_t* __restrict brighter = on[y];
      std::uint16_t* __restrict darker = off[y];
      for (int x = 0; x < width; ++x) {
        const int sum = bottom[x + radius + 1] - bottom[x - radius] - top[x + radius + 1] + top[x - radius];
        // A mean is never negative, so adding a half rounds it.
        const float surround = static_cast<float>(sum) * inverse_widths[x] * inverse_height + 0.5F;
        const auto difference = static_cast<std::int16_t>(own[x] - static_cast<int>(surround));
        brighter[x] += std::max<std::int16_t>(difference, 0);
        darker[x] -= std::min<std::int16_t>(difference, 0);
      }
    }
  }

  // On-centre and off-centre maps are each scaled to their greatest value, and so is their sum.
  const auto gain = [](const cv::Mat& values) { return 255 / std::max(cv::norm(values, cv::NORM_INF), 1.0); };
  cv::addWeighted(on, gain(on), off, gain(off), 0, on);
  cv::Mat1b saliency;
  on.convertTo(saliency, CV_8U, gain(on));
  return saliency;
}

cv::Mat1b transformed(const cv::Mat1b& map, Transform transform, int variant) {
  switch (transform) {
    case Transform::gabor:
      return gabor_energy(map, variant);
    case Transform::gradient:
      return gradient_part(map, variant == 1);
    case Transform::lbp:
      return binary_patterns(map, variant == 0 ? 1 : 3);
    default:
      return map;
  }
}

}  // namespace roomlab::features
