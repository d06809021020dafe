#pragma once

// The features of Espinace et al., section 4.1.1: 92 histograms of 18 channels, in each of 21 patches.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <opencv2/core.hpp>
#include <span>
#include <vector>

#include "roomlab/core/options.hpp"

namespace roomlab::features {

enum class BaseMap { grey, saliency };
enum class Transform { base, gabor, gradient, lbp };

/// Variants are Gabor orientations (0 to 3), gradient magnitude and orientation, and LBP radii.
struct Channel {
  BaseMap map = BaseMap::grey;
  Transform transform = Transform::base;
  int variant = 0;
};

/// Fine-grained saliency (Montabone and Soto): differences between each pixel and the means of six
/// surrounding squares, at full resolution.
cv::Mat1b fine_grained_saliency(const cv::Mat1b& grey);

/// One channel of a base map. Local binary patterns are renumbered so that the uniform ones come first.
cv::Mat1b transformed(const cv::Mat1b& map, Transform transform, int variant);

inline constexpr int kUniformPatterns = 58;

struct HistogramOptions {
  std::vector<BaseMap> maps{BaseMap::grey, BaseMap::saliency};
  std::vector<Transform> channels{Transform::base, Transform::gabor, Transform::gradient, Transform::lbp};
  /// The paper does not give its six. The edges of these make just 32 fine bins, which is one cache line.
  std::vector<int> bins{4, 6, 8, 12, 16, 24};
  int levels = 3;

  void describe(OptionList& list);
  void serialize(auto& archive) { archive(maps, channels, bins, levels); }
};

/// Which number of a window's feature vector is which. The vector goes patch by patch, and within a
/// patch histogram by histogram.
struct HistogramLayout {
  /// The values from edges[channel][low] up to, but without, edges[channel][high].
  struct Bin {
    std::uint16_t channel;
    std::uint16_t low;
    std::uint16_t high;
  };
  struct Histogram {
    int first_bin;
    int bins;
  };

  /// Throws InputError if the options leave no feature, or too many.
  explicit HistogramLayout(const HistogramOptions& options);

  std::size_t size() const { return patches.size() * bins.size(); }

  std::vector<Channel> channels;
  /// For each channel, the bin edges of all its histograms, from 0 to 256.
  std::vector<std::vector<int>> edges;
  std::vector<Histogram> histograms;  ///< Those of one patch.
  std::vector<Bin> bins;              ///< Those of one patch.
  std::vector<cv::Rect2f> patches;    ///< As parts of a unit square.
};

/// A bin's feature is the square root of its share of the patch, from 0 to 255, rounded down. The root
/// spends the byte's precision on the small shares. This is the least count whose feature exceeds a value.
inline std::uint16_t least_count_above(int feature, int area) {
  constexpr std::uint32_t kFull = 255 * 255;
  return feature == 255 ? 65535 : ((feature + 1U) * (feature + 1U) * area + kFull - 1) / kFull;
}

/// Integral histograms of a picture's channels.
///
/// One integral image for each of 256 values would take 1.4 GB. These are kept only at the corners of
/// 3x3 cells and at the edges that some histogram needs, in 16 bits. They are cumulative over values too,
/// so a bin of any width is a difference of two counts.
class IntegralHistograms {
 public:
  static constexpr int kCell = 3;
  /// A corner's counts for this many edges fill a cache line. More edges go in further slabs of corners.
  static constexpr int kLanes = 32;
  /// Counts wrap around, which does no harm in patches of up to this many pixels.
  static constexpr int kMaxArea = 65534;

  /// Computes nothing yet. The layout must outlive it.
  IntegralHistograms(const HistogramLayout& layout, const cv::Mat1b& grey);

  /// Builds those of these channels that are missing, in parallel.
  void build(std::span<const int> channels);

  /// The cells of one of a window's patches. The window is in cells too.
  cv::Rect patch_of(const cv::Rect& window, int patch) const;

  /// Where to read a channel's counts for a rectangle of cells. With i = at(k), the pixels below edge k
  /// number corner[0][i] - corner[1][i] - corner[2][i] + corner[3][i]. The last edge is not stored, as its
  /// count is the area. For the same rectangle elsewhere, add kLanes times the difference of places to i.
  struct Corners {
    std::array<const std::uint16_t*, 4> corner;
    int slab;
    int last_edge;

    int at(int edge) const { return edge / kLanes * slab + edge % kLanes; }
  };
  Corners corners(int channel, const cv::Rect& cells) const;
  int place_of(cv::Point cell) const { return cell.y * (cells_.width + 1) + cell.x; }

  /// The whole feature vector of a window, which is in cells. Every channel must have been built.
  void describe(const cv::Rect& window, std::uint8_t* features) const;

 private:
  struct Table {
    std::size_t start;
    int last_edge;  ///< Its count is the area, and is not stored.
  };
  struct Free {
    void operator()(void* memory) const { cv::fastFree(memory); }
  };

  const HistogramLayout* layout_;
  cv::Mat1b grey_;
  cv::Mat1b saliency_;
  cv::Size cells_;
  int slab_;
  std::vector<Table> tables_;
  std::vector<bool> built_;
  std::unique_ptr<std::uint16_t, Free> counts_;
};

}  // namespace roomlab::features
