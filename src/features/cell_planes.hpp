#pragma once

#include <algorithm>
#include <opencv2/core.hpp>
#include <vector>

namespace roomlab::features {

/// Read access to a picture that the compiler can vectorise.
class Plane {
 public:
  explicit Plane(const cv::Mat1f& picture) : values_(picture[0]), pitch_(static_cast<int>(picture.step1())) {}
  float operator()(int x, int y) const { return values_[y * pitch_ + x]; }

 private:
  const float* values_;
  int pitch_;
};

/// A copy that can be read one pixel beyond each edge, where the edge repeats.
inline cv::Mat1f bordered(const cv::Mat1f& picture) {
  cv::Mat1f larger;
  cv::copyMakeBorder(picture, larger, 1, 1, 1, 1, cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
  return larger(cv::Rect({1, 1}, picture.size()));
}

/// 0 at `from` and 1 at `to`, and constant beyond them.
inline float ramp(float value, float from, float to) {
  return std::min(std::max((value - from) * (1 / (to - from)), 0.0F), 1.0F);
}

/// The picture of value(x, y), averaged over squares of kSide pixels. The function is copied, so that the
/// compiler knows that the writes do not change it.
template <int kSide, class Value>
cv::Mat1f averaged(cv::Size size, const Value value) {  // NOLINT(performance-unnecessary-value-param)
  cv::Mat1f means(size);
  std::vector<float> totals(size.width * kSide);
  for (int y = 0; y < size.height; ++y) {
    float* __restrict total = kSide == 1 ? means[y] : totals.data();
    for (int x = 0; x < size.width * kSide; ++x) total[x] = value(x, y * kSide);
    if constexpr (kSide > 1) {
      for (int row = 1; row < kSide; ++row) {
        for (int x = 0; x < size.width * kSide; ++x) total[x] += value(x, y * kSide + row);
      }
      float* __restrict mean = means[y];
      for (int x = 0; x < size.width; ++x) {
        float sum = total[x * kSide];
        for (int column = 1; column < kSide; ++column) sum += total[x * kSide + column];
        mean[x] = sum * (1.0F / (kSide * kSide));
      }
    }
  }
  return means;
}

/// Collects channels, one at a time.
class CellPlanes {
 public:
  CellPlanes(cv::Size cells, int channels) : cells_(cells), planes_(channels, cells.area()) {}

  /// Adds a channel whose range is from 0 to 1, on a picture with kSide pixels to a cell's side.
  template <int kSide, class Value>
  void add(const Value value) {
    averaged<kSide>(cells_, value).reshape(1, 1).convertTo(planes_.row(added_++), CV_8U, 255);
  }

  cv::Mat interleaved() const {
    cv::Mat cells;
    cv::transpose(planes_, cells);
    return cells.reshape(planes_.rows, cells_.height);
  }

 private:
  cv::Size cells_;
  cv::Mat1b planes_;
  int added_ = 0;
};

}  // namespace roomlab::features
