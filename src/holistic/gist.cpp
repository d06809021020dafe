// A Gabor filter passes one small patch of the spectrum, and moving that patch to the origin does not
// change the magnitude of its response. So each inverse transform needs only the patch: a quarter of
// the spectrum at the finest scale, and a 64th at the coarsest.

#include <cmath>
#include <numbers>

#include "holistic/maps.hpp"
#include "roomlab/holistic/descriptors.hpp"

namespace roomlab::holistic {
namespace {

constexpr int kSpectrumSide = 256;
constexpr int kGistPadding = 16;
constexpr int kGistSide = kSpectrumSide - 2 * kGistPadding;

struct GaborPatch {
  cv::Point corner;  ///< In cycles a picture.
  cv::Mat1f gains;
};

GaborPatch gabor_patch(int scale, double direction) {
  const double frequency = kSpectrumSide * 0.3 / std::pow(1.85, scale);
  const int side = kSpectrumSide >> std::min(scale + 1, 3);
  GaborPatch patch{{cvRound(frequency * std::cos(direction)) - side / 2,
                    cvRound(frequency * std::sin(direction)) - side / 2},
                   cv::Mat1f(side, side)};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const cv::Point2d wave = patch.corner + cv::Point(x, y);
      const double radial = cv::norm(wave) / frequency - 1;
      const double angular = std::remainder(std::atan2(wave.y, wave.x) - direction, 2 * std::numbers::pi);
      const double gain = std::exp(-3.5 * radial * radial - 2 * std::numbers::pi * angular * angular);
      patch.gains(y, x) = gain < 1e-6 ? 0 : static_cast<float>(gain / (kSpectrumSide * kSpectrumSide));
    }
  }
  return patch;
}

std::vector<GaborPatch> gabor_bank() {
  constexpr int kScales = 4;
  constexpr int kOrientations = 8;
  std::vector<GaborPatch> bank;
  for (int scale = 0; scale < kScales; ++scale) {
    for (int k = 0; k < kOrientations; ++k)
      bank.push_back(gabor_patch(scale, std::numbers::pi * k / kOrientations));
  }
  return bank;
}

/// The last step is cubic, since averaging would blur what the finest filters measure.
cv::Mat1f grey_square(const cv::Mat3b& colour) {
  constexpr int kLargest = kGistSide * 3 / 2;
  cv::Mat1f square(kGistSide, kGistSide, 0.F);
  if (colour.empty()) return square;
  cv::Mat grey;
  cv::cvtColor(colour, grey, cv::COLOR_BGR2GRAY);
  grey.convertTo(grey, CV_32F);
  cv::resize(grey, grey, {std::min(grey.cols, kLargest), std::min(grey.rows, kLargest)}, 0, 0,
             cv::INTER_AREA);
  cv::resize(grey, square, square.size(), 0, 0, cv::INTER_CUBIC);
  return square;
}

/// A Gaussian blur that halves waves of 4 cycles a picture. It is so wide that a small copy serves.
cv::Mat1f slow_part(const cv::Mat1f& picture) {
  constexpr int kShrink = 4;
  constexpr double kDeviation = 0.1874 * kGistSide / 4 / kShrink;
  cv::Mat1f small = resized(picture, picture.size() / kShrink);
  cv::GaussianBlur(small, small, {}, kDeviation, 0, cv::BORDER_REFLECT);
  return resized(small, picture.size());
}

/// The log of intensity, less its slow part, over its local contrast.
cv::Mat1f even_contrast(const cv::Mat1f& lightness) {
  cv::Mat1f detail;
  cv::log(lightness * 255 + 1, detail);
  detail -= slow_part(detail);
  cv::Mat1f contrast;
  cv::sqrt(slow_part(detail.mul(detail)), contrast);
  cv::divide(detail, contrast + 0.2, detail);
  return detail;
}

cv::Mat1f response_magnitude(const cv::Mat2f& spectrum, const GaborPatch& patch) {
  cv::Mat2f response(patch.gains.size());
  for (int y = 0; y < response.rows; ++y) {
    const cv::Vec2f* row = spectrum[(patch.corner.y + y) & (kSpectrumSide - 1)];
    for (int x = 0; x < response.cols; ++x) {
      response(y, x) = row[(patch.corner.x + x) & (kSpectrumSide - 1)] * patch.gains(y, x);
    }
  }
  cv::idft(response, response);
  const int padding = kGistPadding * response.cols / kSpectrumSide;
  cv::Mat1f magnitude(response.rows - 2 * padding, response.cols - 2 * padding);
  for (int y = 0; y < magnitude.rows; ++y) {
    const cv::Vec2f* row = response[y + padding] + padding;
    for (int x = 0; x < magnitude.cols; ++x) magnitude(y, x) = std::sqrt(row[x].dot(row[x]));
  }
  return magnitude;
}

}  // namespace

void Gist::describe(OptionList& list) {
  list.add("grid", grid, "Cells along each side of the picture.").within(1, 14);
}

std::vector<float> Gist::operator()(const Frame& frame) const {
  static const std::vector<GaborPatch> bank = gabor_bank();
  cv::Mat1f picture = grey_square(frame.colour);
  cv::normalize(picture, picture, 0, 1, cv::NORM_MINMAX);
  cv::Mat1f padded;
  cv::copyMakeBorder(even_contrast(picture), padded, kGistPadding, kGistPadding, kGistPadding, kGistPadding,
                     cv::BORDER_REFLECT);
  cv::Mat2f spectrum;
  cv::dft(padded, spectrum, cv::DFT_COMPLEX_OUTPUT);

  std::vector<float> gist;
  for (const GaborPatch& patch : bank) {
    const cv::Mat1f means = resized(response_magnitude(spectrum, patch), {grid, grid});
    gist.insert(gist.end(), means.begin(), means.end());
  }
  return gist;
}

}  // namespace roomlab::holistic
