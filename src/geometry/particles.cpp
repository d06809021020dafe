#include <array>
#include <cmath>
#include <vector>

#include "geometry/segmenter.hpp"
#include "geometry/vectors.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/particles.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace roomlab::geometry::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, kMostLanes>;
using Floats = hn::Vec<Tag>;

HWY_INLINE Floats all(float value) { return hn::Set(Tag(), value); }

struct Vectors {
  Floats x, y, z;

  HWY_INLINE Vectors operator-(const Vectors& other) const { return {x - other.x, y - other.y, z - other.z}; }
  HWY_INLINE Vectors operator*(Floats scale) const { return {x * scale, y * scale, z * scale}; }
  HWY_INLINE Floats dot(const Vectors& other) const {
    return hn::MulAdd(x, other.x, hn::MulAdd(y, other.y, z * other.z));
  }
};

struct Symmetric {
  Floats xx, xy, xz, yy, yz, zz;

  HWY_INLINE Floats trace() const { return xx + yy + zz; }
  HWY_INLINE Vectors operator*(const Vectors& v) const {
    return {v.dot({xx, xy, xz}), v.dot({xy, yy, yz}), v.dot({xz, yz, zz})};
  }
  HWY_INLINE Symmetric adjugate() const {
    return {yy * zz - yz * yz, xz * yz - xy * zz, xy * yz - xz * yy,
            xx * zz - xz * xz, xy * xz - xx * yz, xx * yy - xy * xy};
  }
  /// Adds the outer product of two parallel vectors.
  HWY_INLINE void add(const Vectors& a, const Vectors& b) {
    *this = {hn::MulAdd(a.x, b.x, xx), hn::MulAdd(a.x, b.y, xy), hn::MulAdd(a.x, b.z, xz),
             hn::MulAdd(a.y, b.y, yy), hn::MulAdd(a.y, b.z, yz), hn::MulAdd(a.z, b.z, zz)};
  }
};

HWY_INLINE Vectors points_at(const cv::Mat1f& depth, const Camera& camera, int u, int v) {
  const Floats z =
      hn::LoadU(Tag(), depth[0] + v * static_cast<std::ptrdiff_t>(depth.step[0] / sizeof(float)) + u);
  return {hn::Iota(Tag(), u - camera.cx) * all(1 / camera.fx) * z, all((v - camera.cy) / camera.fy) * z, z};
}

/// The scatter about their mean of the valid points around each lane, and their number.
HWY_INLINE Symmetric scatter_around(const cv::Mat1f& depth, const Camera& camera, int u, int v,
                                    Floats& count) {
  const Floats zero = all(0);
  const Vectors centre = points_at(depth, camera, u, v);
  Vectors sum{zero, zero, zero};
  Symmetric scatter{zero, zero, zero, zero, zero, zero};
  count = zero;
  HWY_UNROLL(9)
  for (int i = 0; i < 9; ++i) {
    const Vectors point = points_at(depth, camera, u + i % 3 - 1, v + i / 3 - 1);
    const Floats weight = hn::IfThenElseZero(point.z > zero, all(1));
    const Vectors offset = (point - centre) * weight;
    count += weight;
    sum = {sum.x + offset.x, sum.y + offset.y, sum.z + offset.z};
    scatter.add(offset, offset);
  }
  scatter.add(sum, sum * (all(-1) / count));
  return scatter;
}

/// The direction of least scatter, on the side away from `ray`. Newton's method climbs from zero to
/// the least root of the characteristic polynomial; the adjugate of the matrix less that root then
/// maps every vector on to the eigenvector.
HWY_INLINE Vectors least_eigenvector(Symmetric m, const Vectors& ray) {
  const Floats scale = all(1) / m.trace();
  m = {m.xx * scale, m.xy * scale, m.xz * scale, m.yy * scale, m.yz * scale, m.zz * scale};
  const Symmetric cofactors = m.adjugate();
  const Floats minors = cofactors.trace();
  const Floats determinant = m.xx * cofactors.xx + m.xy * cofactors.xy + m.xz * cofactors.xz;
  Floats root = determinant / minors;
  for (int step = 0; step < 3; ++step) {
    root +=
        (determinant - root * (minors - root * (all(1) - root))) / (minors - root * (all(2) - all(3) * root));
  }
  const Symmetric projector = Symmetric{m.xx - root, m.xy, m.xz, m.yy - root, m.yz, m.zz - root}.adjugate();
  const Vectors direction = projector * (projector * ray * (all(1) / projector.trace()));
  return direction * (all(-1) / hn::Sqrt(direction.dot(direction)));
}

/// `particles` holds four rows for each of the picture's: the normal's x, y and z, and the deviation.
/// Invalid particles have zero normals. Returns their number, and the deviations' sum and sum of squares.
cv::Vec3d fit_row(const cv::Mat1f& depth, const Camera camera, int v, cv::Mat1f& particles) {
  const Tag d;
  Floats valid_count = all(0);
  Floats sum = all(0);
  Floats squares = all(0);
  for (int u = 0; u < depth.cols; u += hn::Lanes(d)) {
    Floats count;
    const Vectors point = points_at(depth, camera, u, v);
    const Symmetric scatter = scatter_around(depth, camera, u, v, count);
    const Vectors normal = least_eigenvector(scatter, point);
    const Floats variance = hn::Abs(normal.dot(scatter * normal)) / count;
    const auto valid = hn::And(hn::And(point.z > all(0), count > all(4)), hn::IsFinite(variance));
    const Floats deviation = hn::IfThenElseZero(valid, hn::Sqrt(variance));
    hn::StoreU(hn::IfThenElseZero(valid, normal.x), d, particles[4 * v] + u);
    hn::StoreU(hn::IfThenElseZero(valid, normal.y), d, particles[4 * v + 1] + u);
    hn::StoreU(hn::IfThenElseZero(valid, normal.z), d, particles[4 * v + 2] + u);
    hn::StoreU(deviation, d, particles[4 * v + 3] + u);
    valid_count += hn::IfThenElseZero(valid, all(1));
    sum += deviation;
    squares = hn::MulAdd(deviation, deviation, squares);
  }
  return {hn::GetLane(hn::SumOfLanes(d, valid_count)), hn::GetLane(hn::SumOfLanes(d, sum)),
          hn::GetLane(hn::SumOfLanes(d, squares))};
}

/// Particles that fail the planarity test get a zero normal, which is conormal with nothing.
HWY_INLINE Vectors planar_normals(const cv::Mat1f& particles, int u, int v, float max_deviation) {
  const Tag d;
  const auto planar = hn::LoadU(d, particles[4 * v + 3] + u) <= all(max_deviation);
  return {hn::IfThenElseZero(planar, hn::LoadU(d, particles[4 * v] + u)),
          hn::IfThenElseZero(planar, hn::LoadU(d, particles[4 * v + 1] + u)),
          hn::IfThenElseZero(planar, hn::LoadU(d, particles[4 * v + 2] + u))};
}

void link_row(const cv::Mat1f& depth, const Camera camera, const cv::Mat1f& particles, int v,
              float max_deviation, const PlaneOptions& options, std::uint8_t* links) {
  struct Neighbour {
    Link link;
    int du, dv;
  };
  constexpr std::array<Neighbour, 4> kNeighbours{
      {{kLeft, -1, 0}, {kUp, 0, -1}, {kUpLeft, -1, -1}, {kUpRight, 1, -1}}};
  const Floats min_cosine = all(std::cos(radians(options.max_angle)));
  const Floats max_offset = all(options.max_offset);
  const hn::Rebind<std::uint8_t, Tag> bytes;
  for (int u = 0; u < depth.cols; u += hn::Lanes(Tag())) {
    const Vectors p1 = points_at(depth, camera, u, v);
    const Vectors n1 = planar_normals(particles, u, v, max_deviation);
    Floats bits = hn::IfThenElseZero(n1.dot(n1) > all(0), all(kPlanar));
    HWY_UNROLL(4)
    for (const auto& [link, du, dv] : kNeighbours) {
      if (v + dv < 0) continue;
      const Vectors p2 = points_at(depth, camera, u + du, v + dv);
      const Vectors n2 = planar_normals(particles, u + du, v + dv, max_deviation);
      const Vectors r = p1 - p2;
      const auto conormal = n1.dot(n2) > min_cosine;  // Eq. 9
      const auto coplanar =
          hn::Max(hn::Abs(r.dot(n1)), hn::Abs(r.dot(n2))) < max_offset * hn::Min(p1.z, p2.z);  // Eq. 10
      bits += hn::IfThenElseZero(hn::And(conormal, coplanar), all(link));
    }
    hn::StoreU(hn::DemoteTo(bytes, hn::NearestInt(bits)), bytes, links + u);
  }
}

}  // namespace roomlab::geometry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace roomlab::geometry {

HWY_EXPORT(fit_row);
HWY_EXPORT(link_row);

cv::Mat1b link_particles(const cv::Mat1f& depth, const Camera& camera, const PlaneOptions& options) {
  const cv::Mat1f padded = rimmed_copy(depth);
  cv::Mat1f particles = rimmed<float>({depth.cols, 4 * depth.rows});
  std::vector<cv::Vec3d> row_sums(depth.rows);
  for_each_row(depth.rows, 16,
               [&](int v) { row_sums[v] = HWY_DYNAMIC_DISPATCH(fit_row)(padded, camera, v, particles); });

  // The paper's threshold is the mean deviation plus one standard deviation. The least value keeps
  // rounding from deciding in a picture without noise.
  constexpr double kLeastThreshold = 1e-4;
  cv::Vec3d sums;
  for (const cv::Vec3d& row : row_sums) sums += row;
  sums /= std::max(1., sums[0]);
  const double threshold =
      std::max(kLeastThreshold, sums[1] + std::sqrt(std::abs(sums[2] - sums[1] * sums[1])));

  cv::Mat1b links = rimmed<std::uint8_t>(depth.size());
  for_each_row(depth.rows, 32, [&](int v) {
    HWY_DYNAMIC_DISPATCH(link_row)(padded, camera, particles, v, threshold, options, links[v]);
  });
  return links;
}

}  // namespace roomlab::geometry
#endif
