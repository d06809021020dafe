#include "simulate/truth.hpp"

#include <algorithm>
#include <cmath>

#include "simulate/sensors.hpp"

namespace roomlab::simulate {
namespace {

struct Extent {
  cv::Point low{std::numeric_limits<int>::max(), std::numeric_limits<int>::max()};
  cv::Point high{-1, -1};
  int pixels = 0;
};

/// The pixels that an item would cover with nothing in front of it, in a frame three times as wide
/// and high. It is drawn alone, at a lower resolution if it is large.
double unhidden_area(const Item& item, const Viewpoint& view) {
  constexpr double kLongestSide = 96;
  const cv::Matx33d pixel_from_ray = view.pixel_from_ray();
  const cv::Point2d size(view.size.width, view.size.height);
  cv::Point2d low = size * 2, high = -size;
  for (const Vertex& vertex : item.vertices) {
    const Point p = pixel_from_ray * (Point(vertex.position) - view.position());
    const bool behind = p.z <= 0;
    low = behind ? -size : cv::Point2d(std::min(low.x, p.x / p.z), std::min(low.y, p.y / p.z));
    high = behind ? size * 2 : cv::Point2d(std::max(high.x, p.x / p.z), std::max(high.y, p.y / p.z));
    if (behind) break;
  }
  const cv::Rect bounds =
      cv::Rect2d(low - cv::Point2d(1, 1), high + cv::Point2d(2, 2)) & cv::Rect2d(-size, size * 2);
  const auto scale = static_cast<float>(std::min(1.0, kLongestSide / std::max(bounds.width, bounds.height)));
  const Camera cropped{view.camera.fx, view.camera.fy, view.camera.cx - bounds.x, view.camera.cy - bounds.y};
  const Viewpoint alone{
      cropped.scaled(scale, scale), {cvCeil(bounds.width * scale), cvCeil(bounds.height * scale)}, view.pose};
  return cv::countNonZero(rasterise({&item, 1}, alone).nearness) / (scale * scale);
}

bool coplanar(const Facet& a, const Facet& b) {
  return a.flat && b.flat && cv::norm(a.normal - b.normal) < 1e-4 &&
         std::abs(a.distance - b.distance) < 2e-4F;
}

/// Labels the connected pixels that lie in the plane of the one at `start`, and counts them.
int flood(const Raster& raster, cv::Point start, int label, cv::Mat1i& labels) {
  const Facet& first = raster.facets[raster.facet(start)];
  const cv::Rect frame({}, labels.size());
  std::vector<cv::Point> open{start};
  labels(start) = label;
  int pixels = 0;
  for (; !open.empty(); ++pixels) {
    const cv::Point pixel = open.back();
    open.pop_back();
    for (const cv::Point step : {cv::Point(1, 0), cv::Point(-1, 0), cv::Point(0, 1), cv::Point(0, -1)}) {
      const cv::Point next = pixel + step;
      if (!frame.contains(next) || labels(next) >= 0 || raster.facet(next) < 0) continue;
      if (raster.facet(next) != raster.facet(pixel) && !coplanar(first, raster.facets[raster.facet(next)]))
        continue;
      labels(next) = label;
      open.push_back(next);
    }
  }
  return pixels;
}

}  // namespace

std::vector<Sighting> find_sightings(const World& world, const Viewpoint& view, const Raster& raster,
                                     std::span<const std::string> names) {
  std::vector<Extent> extents(world.items.size());
  for (int v = 0; v < view.size.height; ++v) {
    const int* facet = raster.facet[v];
    for (int u = 0, end = 0; u < view.size.width; u = end) {
      while (end < view.size.width && facet[end] == facet[u]) ++end;
      if (facet[u] < 0) continue;
      Extent& extent = extents[raster.facets[facet[u]].item];
      extent = {{std::min(extent.low.x, u), std::min(extent.low.y, v)},
                {std::max(extent.high.x, end), v + 1},
                extent.pixels + end - u};
    }
  }
  std::vector<Sighting> sightings;
  for (std::size_t i = 0; i < extents.size(); ++i) {
    const Item& item = world.items[i];
    const bool wanted =
        names.empty() ? !item.name.empty() : std::ranges::find(names, item.name) != names.end();
    if (!wanted || extents[i].pixels == 0) continue;
    const cv::Rect2f box = cv::Rect(extents[i].low, extents[i].high);
    const double pixels = extents[i].pixels;
    sightings.push_back({std::string(item.name),
                         {box.x, box.y, box.width, box.height},
                         static_cast<float>(pixels / std::max(pixels, unhidden_area(item, view)))});
  }
  return sightings;
}

bool is_clear(const Sighting& sighting) {
  return sighting.visibility >= 0.4F && std::min(sighting.box.width, sighting.box.height) >= 10;
}

Truth find_truth(const World& world, const Viewpoint& view) {
  const Raster raster = rasterise(world.items, view);
  Truth truth{.camera = view.camera,
              .pose = view.pose,
              .floor = floor_under(view.pose),
              .depth = cv::Mat1f(view.size, 0),
              .plane = cv::Mat1i(view.size, -1),
              .sightings = find_sightings(world, view, raster)};
  for (int v = 0; v < view.size.height; ++v) {
    for (int u = 0; u < view.size.width; ++u) {
      if (raster.facet(v, u) < 0) continue;
      truth.depth(v, u) = 1 / raster.nearness(v, u);
      const Facet& facet = raster.facets[raster.facet(v, u)];
      if (!facet.flat || truth.plane(v, u) >= 0) continue;
      const int pixels = flood(raster, {u, v}, static_cast<int>(truth.planes.size()), truth.plane);
      truth.planes.push_back(
          {view.pose.world_from_camera.t() * cv::Vec3f(facet.normal), facet.distance, pixels});
    }
  }
  return truth;
}

}  // namespace roomlab::simulate
