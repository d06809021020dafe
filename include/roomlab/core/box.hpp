#pragma once

#include <algorithm>

namespace roomlab {

/// An upright rectangle in pixels. Pixel (0, 0) covers [0, 1) x [0, 1).
struct Box {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;

  float right() const { return x + width; }
  float bottom() const { return y + height; }
  float area() const { return width * height; }
  bool operator==(const Box&) const = default;
  void serialize(auto& archive) { archive(x, y, width, height); }
};

inline float intersection_area(const Box& a, const Box& b) {
  const float width = std::min(a.right(), b.right()) - std::max(a.x, b.x);
  const float height = std::min(a.bottom(), b.bottom()) - std::max(a.y, b.y);
  return width > 0 && height > 0 ? width * height : 0;
}

/// Intersection over union.
inline float iou(const Box& a, const Box& b) {
  const float shared = intersection_area(a, b);
  return shared > 0 ? shared / (a.area() + b.area() - shared) : 0;
}

}  // namespace roomlab
