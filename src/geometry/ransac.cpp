#include <array>
#include <cmath>
#include <vector>

#include "geometry/inverse_depth.hpp"
#include "geometry/segmenter.hpp"
#include "roomlab/core/parallel.hpp"

namespace roomlab::geometry {
namespace {

/// Hypotheses are scored on a sample, so that only the winner costs a pass over the region.
struct Sample {
  static constexpr int kSize = 128;
  std::array<float, kSize> x, y, w;

  Moments moments(int i) const { return Moments::of(x[i], y[i], w[i]); }
};

int pixel_count(const Region& region) {
  int count = 0;
  for (const Run& run : region) count += run.end - run.begin;
  return count;
}

/// One random pixel from each equal part of the region.
Sample draw_sample(const Region& region, const cv::Mat1f& depth, const Camera& camera, Random& random) {
  const double part = static_cast<double>(pixel_count(region)) / Sample::kSize;
  Sample sample{};
  auto run = region.begin();
  int before = 0;
  for (int i = 0; i < Sample::kSize; ++i) {
    const int position = static_cast<int>((i + 0.999 * random.uniform()) * part);
    for (; position >= before + run->end - run->begin; ++run) before += run->end - run->begin;
    const int u = run->begin + position - before;
    const cv::Vec3f ray = camera.back_project(u, run->row, 1);
    sample.x[i] = ray[0];
    sample.y[i] = ray[1];
    sample.w[i] = inverse(depth(run->row, u));
  }
  return sample;
}

bool is_inlier(const Plane& plane, const Tolerance& tolerance, float x, float y, float w) {
  return std::abs(plane.at(x, y) - w) <= tolerance.at(w);
}

/// The plane through three points that most of the sample agrees with, refitted to those that do.
Plane consensus_plane(const Sample& sample, const PlaneOptions& options, Random& random) {
  Plane best;
  int most = -1;
  for (int round = 0; round < options.ransac_rounds && most < Sample::kSize; ++round) {
    Moments triple;
    for (int corner = 0; corner < 3; ++corner) triple += sample.moments(random.index(Sample::kSize));
    const Plane plane = triple.fit();
    const Tolerance tolerance(plane, options);
    int inliers = 0;
    for (int i = 0; i < Sample::kSize; ++i) {
      inliers += static_cast<int>(is_inlier(plane, tolerance, sample.x[i], sample.y[i], sample.w[i]));
    }
    if (inliers > most) {
      most = inliers;
      best = plane;
    }
  }
  const Tolerance tolerance(best, options);
  Moments consensus;
  for (int i = 0; i < Sample::kSize; ++i) {
    if (is_inlier(best, tolerance, sample.x[i], sample.y[i], sample.w[i])) consensus += sample.moments(i);
  }
  return consensus.n > 0 ? consensus.fit() : best;
}

struct Piece {
  Region runs;
  Moments moments;
};

/// Moves a plane's inliers out of a region.
Piece take_inliers(Region& region, const Plane& plane, const cv::Mat1f& depth, const Camera& camera,
                   const PlaneOptions& options) {
  const Tolerance tolerance(plane, options);
  const float step = 1 / camera.fx;
  Piece piece;
  Region rest;
  for (const Run& run : region) {
    const float* row = depth[run.row];
    const float y = (run.row - camera.cy) / camera.fy;
    const auto x_of = [&](int u) { return (u - camera.cx) * step; };
    const auto fits = [&](int u) { return is_inlier(plane, tolerance, x_of(u), y, 1 / row[u]); };
    for (int u = run.begin; u < run.end;) {
      const int begin = u;
      double x = 0, w = 0, xx = 0, xw = 0, ww = 0;
      for (; u < run.end && fits(u); ++u) {
        const double xi = x_of(u);
        const double wi = 1 / row[u];
        x += xi, w += wi, xx += xi * xi, xw += xi * wi, ww += wi * wi;
      }
      const int middle = u;
      const double n = middle - begin;
      piece.moments += {n, x, n * y, w, xx, x * y, n * y * y, xw, w * y, ww};
      while (u < run.end && !fits(u)) ++u;
      if (middle > begin) piece.runs.push_back({run.row, begin, middle});
      if (u > middle) rest.push_back({run.row, middle, u});
    }
  }
  region = std::move(rest);
  return piece;
}

std::vector<Piece> planes_of_region(Region region, const cv::Mat1f& depth, const Camera& camera,
                                    const PlaneOptions& options, Seed seed) {
  const int min_pixels = min_patch_pixels(depth.size(), options);
  Random random(seed);
  std::vector<Piece> pieces;
  while (pixel_count(region) >= min_pixels) {
    const Plane plane = consensus_plane(draw_sample(region, depth, camera, random), options, random);
    Piece piece = take_inliers(region, plane, depth, camera, options);
    if (piece.moments.n < min_pixels) break;
    pieces.push_back(std::move(piece));
  }
  return pieces;
}

}  // namespace

Patchwork refine_with_ransac(const std::vector<Region>& regions, const cv::Mat1f& depth, const Camera& camera,
                             const PlaneOptions& options, Seed seed) {
  const auto pieces_by_region = parallel_map(regions.size(), [&](std::size_t i) {
    return planes_of_region(regions[i], depth, camera, options, seed.derive("region", i));
  });
  Patchwork patchwork{.labels = cv::Mat1i(depth.size(), -1), .moments = {}};
  for (const auto& pieces : pieces_by_region) {
    for (const Piece& piece : pieces) {
      const int label = static_cast<int>(patchwork.moments.size());
      for (const Run& run : piece.runs)
        std::fill_n(patchwork.labels[run.row] + run.begin, run.end - run.begin, label);
      patchwork.moments.push_back(piece.moments);
    }
  }
  return patchwork;
}

}  // namespace roomlab::geometry
