// A scan never forms a window's 47,040 bins. Each forest reads one histogram, and only of the windows
// that the forests before it have let through.

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "detect/window_features.hpp"

namespace roomlab::detect {
namespace {

using features::HistogramLayout;
using features::IntegralHistograms;
using learn::Sum;

constexpr int kCell = IntegralHistograms::kCell;

/// A forest's trees in terms of the cumulative counts of one channel.
struct Forest {
  struct Node {
    std::uint16_t low;
    std::uint16_t high;
    int least;  ///< The squared feature that goes right.
  };

  Forest(std::span<const learn::Tree> trees, int depth, const HistogramLayout& layout) {
    const auto per_patch = static_cast<int>(layout.bins.size());
    patch = trees[0].features[0] / per_patch;
    channel = layout.bins[trees[0].features[0] % per_patch].channel;
    for (const learn::Tree& tree : trees) {
      for (int i = 0; i < (1 << depth) - 1; ++i) {
        const HistogramLayout::Bin& bin = layout.bins[tree.features[i] % per_patch];
        nodes.push_back({bin.low, bin.high, (tree.thresholds[i] + 1) * (tree.thresholds[i] + 1)});
        low = std::min<int>(low, bin.low);
        high = std::max<int>(high, bin.high);
      }
    }
  }

  int patch = 0;
  int channel = 0;
  int low = 256;
  int high = 0;
  std::vector<Node> nodes{};
};

class HistogramFeatures : public WindowFeatures {
 public:
  HistogramFeatures(const View& view, const std::vector<Grid>& grids,
                    const features::HistogramOptions& options)
      : grids_(grids), cells_(view.size / kCell), layout_(options), integrals_(layout_, view.grey) {}

  void prepare(std::span<const learn::Ensemble* const> scanners) override {
    std::vector<int> channels(scanners.empty() ? layout_.channels.size() : 0);
    std::iota(channels.begin(), channels.end(), 0);
    for (const learn::Ensemble* scanner : scanners) {
      std::vector<Forest>& forests = forests_[scanner];
      forests.clear();
      for (std::size_t k = 0; k < scanner->stages(); ++k) {
        channels.push_back(forests.emplace_back(scanner->stage(k), scanner->depth, layout_).channel);
      }
    }
    integrals_.build(channels);
  }

  std::vector<int> scan(std::size_t number, const learn::Ensemble& scanner, std::span<Sum> sums,
                        std::int64_t& operations) override {
    const Grid& grid = grids_[number];
    const cv::Rect first = in_cells(grid.first);
    const int stride = cvRound(grid.step.width) / kCell;
    std::vector<Window> windows;
    for (int y = 0, i = 0; y < grid.count.height; ++y) {
      for (int x = 0; x < grid.count.width; ++x, ++i) {
        if (sums[i] != learn::kRejected) windows.push_back({{x * stride, y * stride}, i, sums[i]});
      }
    }
    const std::vector<Forest>& forests = forests_.at(&scanner);
    for (std::size_t k = 0; k < forests.size() && !windows.empty(); ++k) {
      operations += static_cast<std::int64_t>(windows.size()) * (40 + 7 * scanner.stage_size * scanner.depth);
      vote(forests[k], scanner.stage(k), scanner.depth, integrals_.patch_of(first, forests[k].patch),
           windows);
      const int floor = scanner.floors.empty() ? learn::kRejected : scanner.floors[k];
      std::size_t kept = 0;
      for (const Window& window : windows) {
        const bool survives = window.sum >= floor;
        windows[kept] = window;
        kept += survives ? 1 : 0;
      }
      windows.resize(kept);
    }
    std::vector<int> survivors;
    for (const Window& window : windows) {
      survivors.push_back(window.number);
      sums[window.number] = cv::saturate_cast<Sum>(window.sum);
    }
    return survivors;
  }

  void release(std::size_t /*grid*/) override {}

  std::int64_t describe(const Box& box, Detail /*detail*/, std::uint8_t* features) const override {
    integrals_.describe(in_cells(box), features);
    return 3 * static_cast<std::int64_t>(layout_.size());
  }

 private:
  struct Window {
    cv::Point offset;  ///< From the grid's first window, in cells.
    int number;
    int sum;
  };

  /// The nearest rectangle of cells that is on the picture, and neither too small nor too large.
  cv::Rect in_cells(const Box& box) const {
    constexpr int kLeast = 4;
    const int width = std::clamp(cvRound(box.width / kCell), kLeast, cells_.width);
    const int tallest = std::min(cells_.height, IntegralHistograms::kMaxArea / (kCell * kCell * width));
    const int height = std::clamp(cvRound(box.height / kCell), kLeast, tallest);
    return {std::clamp(cvRound(box.x / kCell), 0, cells_.width - width),
            std::clamp(cvRound(box.y / kCell), 0, cells_.height - height), width, height};
  }

  /// Windows go in batches, so that their reads of the tables overlap, and then their walks down each tree.
  void vote(const Forest& forest, std::span<const learn::Tree> trees, int depth, const cv::Rect& patch,
            std::span<Window> windows) const {
    constexpr std::size_t kBatch = 16;
    const float scale = IntegralHistograms::feature_scale(patch);
    const int inner = (1 << depth) - 1;
    std::array<IntegralHistograms::Counts, kBatch> below;
    for (std::size_t start = 0; start < windows.size(); start += kBatch) {
      const std::span batch = windows.subspan(start, std::min(kBatch, windows.size() - start));
      for (std::size_t i = 0; i < batch.size(); ++i) {
        integrals_.count_below(forest.channel, patch + batch[i].offset, forest.low, forest.high,
                               below[i].data());
      }
      for (std::size_t t = 0; t < trees.size(); ++t) {
        const Forest::Node* nodes = &forest.nodes[t * inner];
        std::array<int, kBatch> at{};
        for (int level = 0; level < depth; ++level) {
          for (std::size_t i = 0; i < batch.size(); ++i) {
            const Forest::Node& node = nodes[at[i]];
            const int count = below[i][node.high] - below[i][node.low];
            at[i] = 2 * at[i] + 1 + (features::squared_feature(count, scale) >= node.least ? 1 : 0);
          }
        }
        for (std::size_t i = 0; i < batch.size(); ++i) batch[i].sum += trees[t].leaves[at[i] - inner];
      }
    }
  }

  const std::vector<Grid>& grids_;
  cv::Size cells_;
  HistogramLayout layout_;
  IntegralHistograms integrals_;
  std::map<const learn::Ensemble*, std::vector<Forest>> forests_;
};

}  // namespace

std::unique_ptr<WindowFeatures> histogram_features(const View& view, const std::vector<Grid>& grids,
                                                   const features::HistogramOptions& options) {
  return std::make_unique<HistogramFeatures>(view, grids, options);
}

std::vector<learn::FeatureGroup> histogram_groups(const features::HistogramOptions& options) {
  const HistogramLayout layout(options);
  std::vector<learn::FeatureGroup> groups;
  for (std::size_t patch = 0; patch < layout.patches.size(); ++patch) {
    for (const auto [first_bin, bins] : layout.histograms) {
      groups.push_back({static_cast<int>(patch * layout.bins.size()) + first_bin, bins});
    }
  }
  return groups;
}

std::vector<int> histogram_channels_of(const learn::Ensemble& scanner, const HistogramLayout& layout) {
  std::set<int> channels;
  for (std::size_t k = 0; k < scanner.stages(); ++k) {
    channels.insert(layout.bins[scanner.stage(k)[0].features[0] % layout.bins.size()].channel);
  }
  return {channels.begin(), channels.end()};
}

}  // namespace roomlab::detect
