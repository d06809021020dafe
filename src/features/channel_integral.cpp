#include <algorithm>
#include <vector>

#include "roomlab/features/cell_channels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "features/channel_integral.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace roomlab::features::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, kColourChannels>;

/// Integrates `cells` into the channels of `sums` that start at `first`. Values are taken about their
/// middle, which keeps the sums small enough for interpolation between them to be precise.
void integrate_cells(const cv::Mat& cells, int first, int channels, cv::Mat1f& sums) {
  const Floats d;
  const hn::RebindToSigned<Floats> integers;
  const hn::Rebind<std::uint8_t, Floats> bytes;
  const int columns = cells.cols;
  const int own = cells.channels();
  for (int y = 0; y < cells.rows; ++y) {
    for (int c = 0; c < own; c += static_cast<int>(hn::Lanes(d))) {
      const std::uint8_t* values = cells.ptr(y) + c;
      const float* above = sums[y] + first + c;
      float* here = sums[y + 1] + first + c;
      auto run = hn::Zero(d);
      hn::StoreU(run, d, here);
      for (int x = 1; x <= columns; ++x, values += own) {
        const auto value = hn::ConvertTo(d, hn::PromoteTo(integers, hn::LoadU(bytes, values)));
        run = hn::Add(run, hn::Sub(value, hn::Set(d, 128)));
        hn::StoreU(hn::Add(run, hn::LoadU(d, above + x * channels)), d, here + x * channels);
      }
    }
  }
}

/// A line across the lattice: the corner before it, and how far past that it lies.
struct Line {
  int corner;
  float past;
  float inverse_gap;  ///< From the previous line.
};

/// Lines are kept on the lattice, and a little apart.
HWY_INLINE void place_lines(float start, float step, int pieces, int cells, Line* lines) {
  constexpr float kLeastGap = 0.25F;
  float previous = -1;
  for (int i = 0; i <= pieces; ++i) {
    const float highest = static_cast<float>(cells) - kLeastGap * static_cast<float>(pieces - i);
    const float wanted = (start + step * static_cast<float>(i)) * (1.0F / kCellSize);
    const float at = std::min(std::max({wanted, previous + kLeastGap, 0.0F}), highest);
    const int corner = std::min(static_cast<int>(at), cells - 1);
    lines[i] = {corner, at - static_cast<float>(corner), 1 / (at - previous)};
    previous = at;
  }
}

HWY_INLINE hn::Vec<Floats> between(hn::Vec<Floats> a, hn::Vec<Floats> b, float share) {
  return hn::MulAdd(hn::Sub(b, a), hn::Set(Floats{}, share), a);
}

void pool_cells(const cv::Mat1f& sums, int channels, cv::Point2f corner, cv::Size2f step, cv::Size count,
                std::uint8_t* HWY_RESTRICT means) {
  const Floats d;
  const hn::Rebind<std::uint8_t, Floats> bytes;
  cv::AutoBuffer<Line, 32> lines(count.width + count.height + 2);
  Line* const xs = lines.data();
  Line* const ys = xs + count.width + 1;
  place_lines(corner.x, step.width, count.width, sums.cols / channels - 1, xs);
  place_lines(corner.y, step.height, count.height, sums.rows - 1, ys);

  // For each piece of a row, the integral over it and all above it, as of the last horizontal line.
  cv::AutoBuffer<float, 512> buffer(count.width * channels);
  float* HWY_RESTRICT strips = buffer.data();
  const int pitch = sums.cols;
  for (int j = 0; j <= count.height; ++j) {
    const Line y = ys[j];
    for (int c = 0; c < channels; c += static_cast<int>(hn::Lanes(d))) {
      const float* row = sums[y.corner] + c;
      auto left = hn::Zero(d);
      for (int i = 0; i <= count.width; ++i) {
        const float* at = row + xs[i].corner * channels;
        const auto upper = between(hn::LoadU(d, at), hn::LoadU(d, at + channels), xs[i].past);
        const auto lower = between(hn::LoadU(d, at + pitch), hn::LoadU(d, at + pitch + channels), xs[i].past);
        const auto right = between(upper, lower, y.past);
        const auto strip = hn::Sub(right, left);
        left = right;
        if (i == 0) continue;
        float* above = strips + (i - 1) * channels + c;
        if (j > 0) {
          const auto mean = hn::MulAdd(hn::Sub(strip, hn::LoadU(d, above)),
                                       hn::Set(d, xs[i].inverse_gap * y.inverse_gap), hn::Set(d, 128));
          hn::StoreU(hn::DemoteTo(bytes, hn::NearestInt(mean)), bytes,
                     means + ((j - 1) * count.width + i - 1) * channels + c);
        }
        hn::StoreU(strip, d, above);
      }
    }
  }
}

}  // namespace roomlab::features::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace roomlab::features {

HWY_EXPORT(integrate_cells);
HWY_EXPORT(pool_cells);

ChannelIntegral::ChannelIntegral(const cv::Mat& colour, const cv::Mat& depth)
    : channels_(kColourChannels + (depth.empty() ? 0 : kDepthChannels)),
      sums_(colour.rows + 1, (colour.cols + 1) * channels_) {
  sums_.row(0) = 0;
  HWY_DYNAMIC_DISPATCH(integrate_cells)(colour, 0, channels_, sums_);
  HWY_DYNAMIC_DISPATCH(integrate_cells)(depth, kColourChannels, channels_, sums_);
}

void ChannelIntegral::pool(cv::Point2f corner, cv::Size2f step, cv::Size count, std::uint8_t* means) const {
  HWY_DYNAMIC_DISPATCH(pool_cells)(sums_, channels_, corner, step, count, means);
}

}  // namespace roomlab::features
#endif
