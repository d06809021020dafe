#pragma once

#include <cstdint>
#include <opencv2/core.hpp>
#include <span>
#include <vector>

#include "roomlab/core/box.hpp"
#include "roomlab/core/options.hpp"

namespace roomlab::shapes {

/// A pixel on a boundary.
struct Edgel {
  std::int16_t x = 0;
  std::int16_t y = 0;
  std::uint8_t direction = 0;  ///< From the dark side to the bright, in 256ths of a turn from the x axis.

  bool operator==(const Edgel&) const = default;
  void serialize(auto& archive) { archive(x, y, direction); }
};

struct EdgeOptions {
  enum class Source { edges, regions };

  Source source = Source::edges;
  int size = 128;
  float blur = 0.7F;
  float contrast = 8;
  float region_scale = 150;

  void describe(OptionList& list);
  void serialize(auto& archive) { archive(source, size, blur, contrast, region_scale); }
};

/// The boundaries of a picture, which is scaled to fit a square canvas and centred on it. All matching
/// happens on the canvas.
struct Edges {
  int size = 0;
  std::vector<Edgel> points{};
};

/// Canny's edges, or the borders of Felzenszwalb and Huttenlocher's regions. A blank picture has none.
Edges find_edges(const cv::Mat3b& picture, const EdgeOptions& options);

/// The smallest box around some pixels, of which there must be at least one.
Box bounds(std::span<const Edgel> points);

/// Carries a box from a canvas of `size` pixels back to the picture, and cuts it to the picture's rim.
Box canvas_to_picture(const Box& box, int size, cv::Size picture);

}  // namespace roomlab::shapes
