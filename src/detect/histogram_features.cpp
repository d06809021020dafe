// A scan never forms a window's 47,040 bins. Each forest reads one histogram, and only of the windows
// that the forests before it have let through.

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "detect/forest_votes.hpp"
#include "detect/window_features.hpp"

namespace roomlab::detect {
namespace {

using features::HistogramLayout;
using features::IntegralHistograms;
using learn::Sum;

constexpr int kCell = IntegralHistograms::kCell;

/// The windows of a grid that are still in the running. Spare places fill up the last group.
struct Runners {
  GridScan* part;
  cv::Rect first;  ///< The grid's first window, in cells.
  std::vector<int> numbers;
  std::vector<int> places;
  std::vector<int> sums;
  std::size_t count = 0;

  void drop_below(int floor) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const int sum = sums[i];
      numbers[kept] = numbers[i];
      places[kept] = places[i];
      sums[kept] = sum;
      kept += sum >= floor ? 1 : 0;
    }
    count = kept;
  }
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
        channels.push_back(forests.emplace_back(scanner->stage(k), layout_).channel());
      }
    }
    integrals_.build(channels);
  }

  /// A forest sees every grid before the next starts, so that its channel stays in the cache.
  std::int64_t scan(const learn::Ensemble& scanner, std::span<GridScan> parts) override {
    std::vector<Runners> fields;
    for (GridScan& part : parts) fields.push_back(runners_of(part));
    const std::vector<Forest>& forests = forests_.at(&scanner);
    std::int64_t operations = 0;
    for (std::size_t k = 0; k < forests.size(); ++k) {
      std::erase_if(fields, [](const Runners& runners) { return runners.count == 0; });
      for (Runners& runners : fields) {
        const std::size_t padded = (runners.count + Forest::kGroup - 1) / Forest::kGroup * Forest::kGroup;
        const cv::Rect patch = integrals_.patch_of(runners.first, forests[k].patch());
        forests[k].vote(integrals_.corners(forests[k].channel(), patch), patch.area() * kCell * kCell,
                        std::span(runners.places).first(padded), runners.sums);
        if (!scanner.floors.empty()) runners.drop_below(scanner.floors[k]);
        operations += 200 + 25 * static_cast<std::int64_t>(padded);
      }
    }
    for (const Runners& runners : fields) {
      for (std::size_t i = 0; i < runners.count; ++i) {
        runners.part->survivors.push_back(runners.numbers[i]);
        runners.part->sums[runners.numbers[i]] = cv::saturate_cast<Sum>(runners.sums[i]);
      }
    }
    return operations;
  }

  void release(std::size_t /*grid*/) override {}

  std::int64_t describe(const Box& box, Detail /*detail*/, std::uint8_t* features) const override {
    integrals_.describe(in_cells(box), features);
    return 3 * static_cast<std::int64_t>(layout_.size());
  }

 private:
  Runners runners_of(GridScan& part) const {
    const Grid& grid = grids_[part.grid];
    const int stride = cvRound(grid.step.width) / kCell;
    const std::vector<int> room(grid.numbers() + Forest::kGroup);
    Runners runners{&part, in_cells(grid.first), room, room, room};
    std::size_t count = 0;
    for (int y = 0, i = 0; y < grid.count.height; ++y) {
      for (int x = 0; x < grid.count.width; ++x, ++i) {
        runners.numbers[count] = i;
        runners.places[count] = integrals_.place_of({x * stride, y * stride});
        runners.sums[count] = part.sums[i];
        count += part.sums[i] != learn::kRejected ? 1 : 0;
      }
    }
    runners.count = count;
    return runners;
  }

  /// The nearest rectangle of cells that is on the picture, and neither too small nor too large.
  cv::Rect in_cells(const Box& box) const {
    constexpr int kLeast = 4;
    const int width = std::clamp(cvRound(box.width / kCell), kLeast, cells_.width);
    const int tallest = std::min(cells_.height, IntegralHistograms::kMaxArea / (kCell * kCell * width));
    const int height = std::clamp(cvRound(box.height / kCell), kLeast, tallest);
    return {std::clamp(cvRound(box.x / kCell), 0, cells_.width - width),
            std::clamp(cvRound(box.y / kCell), 0, cells_.height - height), width, height};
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
