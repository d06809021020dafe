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
void integrate_values(const cv::Mat1b& channel, std::span<const std::int16_t> edges,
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

/// The compiler vectorises this for each target.
void counts_to_features(const std::uint16_t* HWY_RESTRICT counts, std::size_t size, float scale,
                        std::uint8_t* HWY_RESTRICT features) {
  for (std::size_t i = 0; i < size; ++i) {
    features[i] = static_cast<std::uint8_t>(std::sqrt(static_cast<float>(squared_feature(counts[i], scale))));
  }
}

}  // namespace roomlab::features::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace roomlab::features {

HWY_EXPORT(integrate_values);
HWY_EXPORT(counts_to_features);

IntegralHistograms::IntegralHistograms(const HistogramLayout& layout, const cv::Mat1b& grey)
    : layout_(&layout), grey_(grey), cells_(grey.size() / kCell), built_(layout.channels.size()) {
  std::size_t size = 0;
  for (const std::vector<int>& edges : layout.edges) {
    const int last_edge = static_cast<int>(edges.size()) - 1;
    tables_.push_back({size, last_edge, (last_edge + kLanes - 1) / kLanes * kLanes});
    size += (cells_.width + 1) * (cells_.height + 1) * tables_.back().lanes;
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
    std::vector<std::int16_t> edges(table.lanes);
    std::copy_n(layout_->edges[missing[i]].begin(), table.last_edge, edges.begin());
    const cv::Mat1b values = transformed(map == BaseMap::grey ? grey_ : saliency_, transform, variant);
    HWY_DYNAMIC_DISPATCH(integrate_values)(values, edges, counts_.get() + table.start);
  });
}

cv::Rect IntegralHistograms::patch_of(const cv::Rect& window, int patch) const {
  const cv::Rect2f& part = layout_->patches[patch];
  const auto corner = [&](cv::Point2f share) {
    return window.tl() + cv::Point(static_cast<int>(share.x * static_cast<float>(window.width) + 0.5F),
                                   static_cast<int>(share.y * static_cast<float>(window.height) + 0.5F));
  };
  return {corner(part.tl()), corner(part.br())};
}

void IntegralHistograms::describe(const cv::Rect& window, std::uint8_t* features) const {
  const std::vector<HistogramLayout::Bin>& bins = layout_->bins;
  std::vector<Counts> below(tables_.size());
  std::vector<std::uint16_t> counts(bins.size());
  for (std::size_t patch = 0; patch < layout_->patches.size(); ++patch) {
    const cv::Rect cells = patch_of(window, static_cast<int>(patch));
    for (std::size_t c = 0; c < tables_.size(); ++c) {
      count_below(static_cast<int>(c), cells, 0, tables_[c].last_edge, below[c].data());
    }
    for (std::size_t i = 0; i < bins.size(); ++i) {
      counts[i] = below[bins[i].channel][bins[i].high] - below[bins[i].channel][bins[i].low];
    }
    HWY_DYNAMIC_DISPATCH(counts_to_features)
    (counts.data(), counts.size(), feature_scale(cells), features + patch * bins.size());
  }
}

}  // namespace roomlab::features
#endif
