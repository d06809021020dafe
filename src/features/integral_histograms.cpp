#include <algorithm>
#include <cmath>

#include "roomlab/core/parallel.hpp"
#include "roomlab/features/histograms.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "features/integral_histograms.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace roomlab::features::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Each lane counts the pixels below one edge, so a pixel costs one comparison for a vector of bins.
void integrate_values(const cv::Mat1b& channel,
                      const std::array<std::int16_t, IntegralHistograms::kLanes>& edges,
                      std::uint16_t* HWY_RESTRICT counts) {
  constexpr int kCell = IntegralHistograms::kCell;
  const hn::CappedTag<std::int16_t, IntegralHistograms::kLanes> d;
  const hn::RebindToUnsigned<decltype(d)> du;
  const std::size_t lanes = edges.size();
  const int columns = channel.cols / kCell;
  const std::size_t pitch = (columns + 1) * lanes;
  std::fill_n(counts, pitch, 0);
  for (int y = 0; y < channel.rows / kCell; ++y) {
    const std::array rows{channel[y * kCell], channel[y * kCell + 1], channel[y * kCell + 2]};
    const std::uint16_t* above = counts + y * pitch;
    std::uint16_t* here = counts + (y + 1) * pitch;
    std::fill_n(here, lanes, 0);
    for (std::size_t k = 0; k < lanes; k += hn::Lanes(d)) {
      const auto limits = hn::LoadU(d, &edges[k]);
      auto run = hn::Zero(d);
      for (int x = 0; x < columns; ++x) {
        auto cell = hn::Zero(d);
        for (const std::uint8_t* row : rows) {
          for (int i = 0; i < kCell; ++i) {
            cell = hn::Add(cell, hn::ShiftRight<15>(hn::Sub(hn::Set(d, row[x * kCell + i]), limits)));
          }
        }
        run = hn::Sub(run, cell);
        const std::size_t at = (x + 1) * lanes + k;
        hn::StoreU(hn::Add(hn::BitCast(du, run), hn::LoadU(du, above + at)), du, here + at);
      }
    }
  }
}

/// The compiler vectorises this for each target. The half keeps rounding errors from crossing a whole number.
void counts_to_features(const std::uint16_t* HWY_RESTRICT counts, std::size_t size, int area,
                        std::uint8_t* HWY_RESTRICT features) {
  const double per_area = 1.0 / area;
  for (std::size_t i = 0; i < size; ++i) {
    const auto squared = static_cast<int>((counts[i] * (255.0 * 255) + 0.5) * per_area);
    features[i] = static_cast<std::uint8_t>(std::sqrt(static_cast<float>(squared)));
  }
}

}  // namespace roomlab::features::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace roomlab::features {

HWY_EXPORT(integrate_values);
HWY_EXPORT(counts_to_features);

IntegralHistograms::IntegralHistograms(const HistogramLayout& layout, const cv::Mat1b& grey)
    : layout_(&layout),
      grey_(grey),
      cells_(grey.size() / kCell),
      slab_((cells_.width + 1) * (cells_.height + 1) * kLanes),
      built_(layout.channels.size()) {
  std::size_t size = 0;
  for (const std::vector<int>& edges : layout.edges) {
    const int last_edge = static_cast<int>(edges.size()) - 1;
    tables_.push_back({size, last_edge});
    size += (last_edge + kLanes - 1) / kLanes * slab_;
  }
  // One block, which the allocator hands back for the next picture without asking the system again.
  counts_.reset(static_cast<std::uint16_t*>(cv::fastMalloc(size * sizeof(std::uint16_t))));
}

void IntegralHistograms::build(std::span<const int> channels) {
  std::vector<int> missing;
  for (const int channel : channels) {
    if (built_[channel]) continue;
    built_[channel] = true;
    missing.push_back(channel);
    if (layout_->channels[channel].map == BaseMap::saliency && saliency_.empty()) {
      saliency_ = fine_grained_saliency(grey_);
    }
  }
  parallel_for(missing.size(), [&](std::size_t i) {
    const auto [map, transform, variant] = layout_->channels[missing[i]];
    const Table& table = tables_[missing[i]];
    const cv::Mat1b values = transformed(map == BaseMap::grey ? grey_ : saliency_, transform, variant);
    for (int first = 0; first < table.last_edge; first += kLanes) {
      std::array<std::int16_t, kLanes> edges{};
      std::copy_n(&layout_->edges[missing[i]][first], std::min(kLanes, table.last_edge - first),
                  edges.begin());
      HWY_DYNAMIC_DISPATCH(integrate_values)(values, edges,
                                             counts_.get() + table.start + first / kLanes * slab_);
    }
  });
}

cv::Rect IntegralHistograms::patch_of(const cv::Rect& window, int patch) const {
  const cv::Rect2f& part = layout_->patches[patch];
  const auto corner = [&](cv::Point2f share) {
    // Shares are quarters, so this rounds exactly.
    const cv::Point quarters = share * 4;
    return window.tl() + cv::Point((quarters.x * window.width + 2) / 4, (quarters.y * window.height + 2) / 4);
  };
  return {corner(part.tl()), corner(part.br())};
}

IntegralHistograms::Corners IntegralHistograms::corners(int channel, const cv::Rect& cells) const {
  const Table& table = tables_[channel];
  const auto at = [&](int x, int y) { return counts_.get() + table.start + place_of({x, y}) * kLanes; };
  const cv::Point end = cells.br();
  return {{at(cells.x, cells.y), at(end.x, cells.y), at(cells.x, end.y), at(end.x, end.y)},
          slab_,
          table.last_edge};
}

void IntegralHistograms::describe(const cv::Rect& window, std::uint8_t* features) const {
  const std::vector<HistogramLayout::Bin>& bins = layout_->bins;
  std::vector<std::array<std::uint16_t, 257>> below(tables_.size());
  std::vector<std::uint16_t> counts(bins.size());
  for (std::size_t patch = 0; patch < layout_->patches.size(); ++patch) {
    const cv::Rect cells = patch_of(window, static_cast<int>(patch));
    const int area = cells.area() * kCell * kCell;
    for (std::size_t c = 0; c < tables_.size(); ++c) {
      const auto [corner, slab, last_edge] = corners(static_cast<int>(c), cells);
      for (int first = 0, start = 0; first < last_edge; first += kLanes, start += slab) {
        for (int k = 0; k < kLanes; ++k) {
          const int i = start + k;
          below[c][first + k] = corner[0][i] - corner[1][i] - corner[2][i] + corner[3][i];
        }
      }
      below[c][last_edge] = area;
    }
    for (std::size_t i = 0; i < bins.size(); ++i) {
      counts[i] = below[bins[i].channel][bins[i].high] - below[bins[i].channel][bins[i].low];
    }
    HWY_DYNAMIC_DISPATCH(counts_to_features)(counts.data(), counts.size(), area,
                                             features + patch * bins.size());
  }
}

}  // namespace roomlab::features
#endif
