#include "shapes/regions.hpp"

#include <algorithm>
#include <vector>

#include "roomlab/core/disjoint_sets.hpp"

namespace roomlab::shapes {
namespace {

/// Smaller regions are the blurred rims of others, and would double every border.
constexpr int kSmallestRegion = 60;

struct PixelLink {
  float difference;
  int a;
  int b;
};

std::vector<PixelLink> sorted_links(const cv::Mat3b& picture) {
  std::vector<PixelLink> links;
  const auto link = [&](cv::Point a, cv::Point b) {
    const auto difference = static_cast<float>(cv::norm(cv::Vec3f(picture(a)) - cv::Vec3f(picture(b))));
    links.push_back({difference, a.y * picture.cols + a.x, b.y * picture.cols + b.x});
  };
  for (int y = 0; y < picture.rows; ++y) {
    for (int x = 0; x < picture.cols; ++x) {
      if (x > 0) link({x - 1, y}, {x, y});
      if (y > 0) link({x, y - 1}, {x, y});
    }
  }
  std::ranges::stable_sort(links, {}, &PixelLink::difference);
  return links;
}

}  // namespace

cv::Mat1b region_borders(const cv::Mat3b& picture, float scale) {
  DisjointSets regions;
  regions.extend(static_cast<int>(picture.total()));
  std::vector<int> area(picture.total(), 1);
  std::vector<float> tolerance(picture.total(), scale);

  const std::vector<PixelLink> links = sorted_links(picture);
  const auto merge_where = [&](const auto& belong_together) {
    for (const PixelLink& link : links) {
      const int a = regions.find(link.a);
      const int b = regions.find(link.b);
      if (a == b || !belong_together(a, b, link.difference)) continue;
      regions.unite(a, b);
      const int joined = regions.find(a);
      area[joined] = area[a] + area[b];
      tolerance[joined] = link.difference + scale / area[joined];
    }
  };
  merge_where([&](int a, int b, float step) { return step <= std::min(tolerance[a], tolerance[b]); });
  merge_where([&](int a, int b, float /*step*/) { return std::min(area[a], area[b]) < kSmallestRegion; });

  cv::Mat1b borders(picture.size(), 0);
  for (const PixelLink& link : links) {
    if (regions.find(link.a) != regions.find(link.b)) borders(link.a) = 255;
  }
  return borders;
}

}  // namespace roomlab::shapes
