#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "detect/view.hpp"
#include "detect/windows.hpp"
#include "roomlab/features/cell_channels.hpp"
#include "roomlab/learn/boosting.hpp"

namespace roomlab::detect {

/// Scanners and refiners read coarse features. The verifier's fine features begin with those.
enum class Detail { coarse, fine };

/// One grid's part in a scan. `sums` is as for learn::run_cascade.
struct GridScan {
  std::size_t grid = 0;
  std::vector<learn::Sum> sums{};
  std::vector<int> survivors{};
};

/// The features of one view's windows. What detectors share is computed when it is first needed.
/// Costs are in the units of Work::operations.
class WindowFeatures {
 public:
  virtual ~WindowFeatures() = default;

  /// Computes what these scanners read, so that scans can then run in parallel. With none,
  /// computes all that `describe` reads.
  virtual void prepare(std::span<const learn::Ensemble* const> scanners) = 0;
  /// Runs a cascade on the windows of some grids, and returns the cost.
  virtual std::int64_t scan(const learn::Ensemble& scanner, std::span<GridScan> parts) = 0;
  /// Says that the grid will not be scanned again soon.
  virtual void release(std::size_t grid) = 0;

  /// Writes the features of any box, and returns the cost.
  virtual std::int64_t describe(const Box& box, Detail detail, std::uint8_t* features) const = 0;
};

/// The view and the grids must outlive the result.
std::unique_ptr<WindowFeatures> channel_features(const View& view, const std::vector<Grid>& grids,
                                                 bool with_depth);
std::unique_ptr<WindowFeatures> histogram_features(const View& view, const std::vector<Grid>& grids,
                                                   const features::HistogramOptions& options);

/// The family of each channel feature.
std::vector<features::Family> channel_feature_families(Detail detail, bool with_depth);

/// The columns of each of the histograms in each patch.
std::vector<learn::FeatureGroup> histogram_groups(const features::HistogramOptions& options);

/// The channels that a scanner of histograms reads.
std::vector<int> histogram_channels_of(const learn::Ensemble& scanner,
                                       const features::HistogramLayout& layout);

/// The length of a window's feature vector.
std::size_t feature_count(const Design& design, Detail detail, bool with_depth);

}  // namespace roomlab::detect
