#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "geometry/inverse_depth.hpp"
#include "geometry/segmenter.hpp"
#include "roomlab/core/disjoint_sets.hpp"

namespace roomlab::geometry {
namespace {

/// Whether the plane through both patches is about as good for each as its own. A depth camera makes a
/// floor seem to bend, so more is allowed where the planes cross between the patches than where one
/// stands proud of the other, like a door in its wall.
bool share_a_plane(const Moments& first, const Moments& second, const PlaneOptions& options) {
  Moments both = first;
  both += second;
  const Plane plane = both.fit();
  const Tolerance tolerance(plane, options);
  const Plane a = first.fit();
  const Plane b = second.fit();
  const auto gap_at = [&](const Moments& m) {
    return a.at(m.x / m.n, m.y / m.n) - b.at(m.x / m.n, m.y / m.n);
  };
  const float leniency = gap_at(first) * gap_at(second) < 0 ? 3 : 0.7F;
  const auto suits = [&](const Moments& part, const Plane& own) {
    const float allowed = leniency * tolerance.at(part.w / part.n);
    return part.squared_error(plane) - part.squared_error(own) < allowed * allowed;
  };
  return suits(first, a) && suits(second, b);
}

/// Whether nothing between two patches is seen behind their plane. A floor may then go on behind a
/// chair, whereas the gap between two tables keeps them apart.
bool may_continue(const Moments& first, const Moments& second, const cv::Mat1f& depth, const Camera& camera,
                  const PlaneOptions& options) {
  constexpr int kProbes = 32;
  Moments both = first;
  both += second;
  const Plane plane = both.fit();
  const Tolerance tolerance(plane, options);
  for (int probe = 0; probe < kProbes; ++probe) {
    const double along = (probe + 0.5) / kProbes;
    const float x = std::lerp(first.x / first.n, second.x / second.n, along);
    const float y = std::lerp(first.y / first.n, second.y / second.n, along);
    const float w = inverse(depth(cv::Point(camera.project({x, y, 1}))));
    if (w > 0 && plane.at(x, y) - w > 3 * tolerance.at(w)) return false;
  }
  return true;
}

/// Numbers the merged patches that have enough pixels, and removes the rest.
void renumber(Patchwork& patchwork, DisjointSets& merged, int min_pixels) {
  std::vector<Moments> kept;
  std::vector<int> table(patchwork.moments.size() + 1, -1);
  int* new_label = table.data() + 1;
  for (int i = 0; i < std::ssize(patchwork.moments); ++i) {
    if (merged.find(i) != i) {
      new_label[i] = new_label[merged.find(i)];
    } else if (patchwork.moments[i].n >= min_pixels) {
      new_label[i] = static_cast<int>(kept.size());
      kept.push_back(patchwork.moments[i]);
    }
  }
  if (kept.size() == patchwork.moments.size()) return;
  for (int row = 0; row < patchwork.labels.rows; ++row) {
    for (int& label : std::span(patchwork.labels[row], patchwork.labels.cols)) label = new_label[label];
  }
  patchwork.moments = std::move(kept);
}

}  // namespace

// Patches are compared where one follows the other along a row or column of a coarse lattice.
std::vector<std::pair<int, int>> close_patches(const Patchwork& patchwork, const Camera& camera,
                                               float distance) {
  struct Seen {
    int label = -1;
    cv::Point at;
  };
  std::vector<Plane> planes(patchwork.moments.size());
  std::ranges::transform(patchwork.moments, planes.begin(), &Moments::fit);
  const auto point_of = [&](const Seen& seen) {
    const float middle = (patchwork.cell - 1) / 2.F;
    const cv::Vec3f ray =
        camera.back_project(seen.at.x * patchwork.cell + middle, seen.at.y * patchwork.cell + middle, 1);
    return ray / planes[seen.label].at(ray[0], ray[1]);
  };
  std::vector<std::pair<int, int>> pairs;
  std::vector<int> latest_partner(planes.size(), -1);  // Spares most of the repeats along a border.
  const auto follow = [&](Seen& last, const Seen& next) {
    if (last.label >= 0 && last.label != next.label && latest_partner[next.label] != last.label) {
      const cv::Vec3f gap = point_of(last) - point_of(next);
      if (gap.dot(gap) < distance * distance) {
        pairs.emplace_back(std::minmax(last.label, next.label));
        latest_partner[next.label] = last.label;
      }
    }
    last = next;
  };
  const cv::Mat1i& labels = patchwork.labels;
  const int step = std::max(1, labels.cols / 80);
  std::vector<Seen> above(labels.cols);
  for (int row = 0; row < labels.rows; row += step) {
    Seen left;
    for (int column = 0; column < labels.cols; column += step) {
      const Seen here{labels(row, column), {column, row}};
      if (here.label < 0) continue;
      follow(left, here);
      follow(above[column], here);
    }
  }
  std::ranges::sort(pairs);
  pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
  return pairs;
}

void drop_small_patches(Patchwork& patchwork, int min_pixels) {
  DisjointSets apart;
  apart.extend(static_cast<int>(patchwork.moments.size()));
  renumber(patchwork, apart, min_pixels);
}

void merge_close_patches(Patchwork& patchwork, const cv::Mat1f& depth, const Camera& camera,
                         const PlaneOptions& options) {
  std::vector<Moments>& moments = patchwork.moments;
  const int count = static_cast<int>(moments.size());
  std::vector<cv::Vec3f> normals(count);
  std::ranges::transform(moments, normals.begin(), [](const Moments& patch) { return patch.fit().normal(); });
  const float min_cosine = std::cos(radians(options.max_angle));
  DisjointSets merged;
  merged.extend(count);
  const auto coplanar = [&](int a, int b) {
    return normals[a].dot(normals[b]) > min_cosine &&
           share_a_plane(moments[a], moments[b], options);  // Eq. 9
  };
  const auto join = [&](int a, int b) {
    merged.unite(a, b);
    moments[a] += moments[b];
    normals[a] = moments[a].fit().normal();
  };

  for (const auto& [first, second] : close_patches(patchwork, camera, options.close_distance)) {
    const auto [a, b] = std::minmax({merged.find(first), merged.find(second)});
    if (a != b && coplanar(a, b)) join(a, b);
  }
  // Only a large patch knows its plane well enough to speak for places far from it.
  constexpr double kLargeShare = 0.03;
  for (int a = 0; options.merge_occluded && a < count; ++a) {
    if (merged.find(a) != a || moments[a].n < kLargeShare * depth.total()) continue;
    for (int b = a + 1; b < count; ++b) {
      if (coplanar(a, b) && merged.find(b) == b &&
          may_continue(moments[a], moments[b], depth, camera, options))
        join(a, b);
    }
  }
  renumber(patchwork, merged, min_patch_pixels(depth.size(), options));
}

}  // namespace roomlab::geometry
