#include <cmath>
#include <complex>
#include <opencv2/imgproc.hpp>

#include "features/cell_planes.hpp"
#include "roomlab/features/cell_channels.hpp"
#include "roomlab/geometry/cloud.hpp"

namespace roomlab::features {
namespace {

/// Vectors by their parts along the floor to the right, along the floor away from the camera, and upwards.
struct Levelled {
  cv::Mat1f right;
  cv::Mat1f ahead;
  cv::Mat1f up;
};

Levelled levelled(const cv::Mat3f& vectors, const Floor& floor, float lift) {
  const cv::Vec3f right = cv::normalize(cv::Vec3f(1, 0, 0) - floor.up[0] * floor.up);
  std::array<cv::Mat1f, 3> parts;
  cv::split(vectors, parts.data());
  const auto along = [&](const cv::Vec3f& axis, float offset) {
    const auto value = [=, a = Plane(parts[0]), b = Plane(parts[1]), c = Plane(parts[2])](int x, int y) {
      return axis[0] * a(x, y) + axis[1] * b(x, y) + axis[2] * c(x, y) + offset;
    };
    return averaged<1>(vectors.size(), value);
  };
  return {along(right, 0), along(floor.up.cross(right), 0), along(floor.up, lift)};
}

/// The direction that most walls and furniture run along or across, as a unit vector (right, ahead).
std::complex<float> wall_direction(const Levelled& normals) {
  std::complex<float> total;
  for (int y = 0; y < normals.up.rows; y += 3) {
    for (int x = 0; x < normals.up.cols; x += 3) {
      const std::complex<float> normal(normals.right(y, x), normals.ahead(y, x));
      total += (normal * normal) * (normal * normal);
    }
  }
  return std::polar(1.0F, std::arg(total) / 4);
}

/// Seven channels: depth, its steps, and how far a point stands out from what is around it.
void add_relief(CellPlanes& planes, const cv::Mat1f& depth) {
  cv::Mat1f logs;
  cv::log(depth, logs);
  const cv::Mat1f padded = bordered(logs);
  const Plane log(padded);
  const cv::Mat1f coarse = averaged<2>(depth.size() / 2, log);
  const Plane own(coarse);
  constexpr float kOctave = 0.693147F;  // NOLINT(modernize-use-std-numbers)
  planes.add<1>([=](int x, int y) { return (own(x, y) + 0.9F) * (kLevelsPerOctave / 255 / kOctave); });
  for (const cv::Point side : {cv::Point(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
    planes.add<2>([=](int x, int y) {
      return 2 * ramp(log(x + side.x, y + side.y) - log(x - side.x, y - side.y), 0.02F, 0.1F);
    });
  }
  for (const auto& [side, gain] : {std::pair{5, 8.0F}, {17, 2.5F}}) {
    cv::Mat1f mean;
    cv::blur(coarse, mean, {side, side});
    planes.add<1>(
        [=, around = Plane(mean)](int x, int y) { return 0.5F + gain * (around(x, y) - own(x, y)); });
  }
}

/// Four channels: how far a point is from the back of the scene, by several measures.
void add_clearance(CellPlanes& planes, const Levelled& cells, std::complex<float> walls) {
  const cv::Size size = cells.up.size();
  const Plane right(cells.right);
  const Plane ahead(cells.ahead);
  const auto metres = [](float distance) { return 0.6F * std::sqrt(std::max(distance, 0.0F)); };

  cv::Mat1f behind = cells.ahead.clone();
  for (int y = 1; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) behind(y, x) = std::max(behind(y, x), behind(y - 1, x));
  }
  planes.add<1>([=, above = Plane(behind)](int x, int y) { return metres(above(x, y) - ahead(x, y)); });
  double farthest = 0;
  cv::minMaxLoc(behind.row(size.height - 1), nullptr, &farthest);
  planes.add<1>([=, back = static_cast<float>(farthest)](int x, int y) { return ahead(x, y) / back; });

  // The two walls that face the camera are taken to be the farthest things in their directions.
  std::array<cv::Mat1f, 2> gaps;
  const std::complex<float> turn(0, 1);
  const std::array directions{walls * turn, walls.imag() > 0 ? walls : -walls};
  for (std::size_t i = 0; i < gaps.size(); ++i) {
    const float a = directions[i].real();
    const float b = directions[i].imag();
    const cv::Mat1f reach =
        averaged<1>(size, [=](int x, int y) { return a * right(x, y) + b * ahead(x, y); });
    cv::minMaxLoc(reach, nullptr, &farthest);
    gaps[i] = farthest - reach;
  }
  const Plane first(gaps[0]);
  const Plane second(gaps[1]);
  planes.add<1>([=](int x, int y) { return metres(first(x, y)); });
  planes.add<1>([=](int x, int y) { return metres(std::min(first(x, y), second(x, y))); });
}

/// Thirteen channels: which way surfaces face, and how they bend.
void add_tilts(CellPlanes& planes, const Levelled& normals, std::complex<float> walls) {
  const cv::Mat1f padded_right = bordered(normals.right);
  const cv::Mat1f padded_up = bordered(normals.up);
  const Plane right(padded_right);
  const Plane up(padded_up);
  const Plane ahead(normals.ahead);
  planes.add<2>([=](int x, int y) { return 0.4F + 0.6F * up(x, y); });
  planes.add<2>([=](int x, int y) { return ramp(up(x, y), 0.85F, 0.98F); });
  planes.add<2>([=](int x, int y) { return ramp(std::abs(up(x, y)), 0.25F, 0.05F); });
  planes.add<2>([=](int x, int y) { return ramp(std::abs(up(x, y) - 0.55F), 0.35F, 0.15F); });
  planes.add<2>([=](int x, int y) { return ramp(up(x, y), -0.1F, -0.5F); });
  planes.add<2>([=](int x, int y) { return 0.5F + 0.5F * right(x, y); });
  planes.add<2>([=](int x, int y) { return -ahead(x, y); });
  planes.add<2>([=, a = walls.real(), b = walls.imag()](int x, int y) {
    const float along = std::abs(a * right(x, y) + b * ahead(x, y));
    const float across = std::abs(b * right(x, y) - a * ahead(x, y));
    return ramp(std::max(along, across), 0.9F, 0.99F);
  });

  // Normals spread apart where a surface is convex.
  const auto sideways = [=](int x, int y) { return right(x + 1, y) - right(x - 1, y); };
  const auto upwards = [=](int x, int y) { return up(x, y - 1) - up(x, y + 1); };
  for (const float sign : {1.0F, -1.0F}) {
    planes.add<2>([=](int x, int y) { return 1.5F * ramp(sign * sideways(x, y), 0.03F, 0.4F); });
    planes.add<2>([=](int x, int y) { return 1.5F * ramp(sign * upwards(x, y), 0.03F, 0.4F); });
  }
  planes.add<2>(
      [=](int x, int y) { return ramp(std::abs(sideways(x, y)) + std::abs(upwards(x, y)), 0.25F, 0.05F); });
}

/// The highest and the lowest point over the same patch of floor as each cell.
std::array<cv::Mat1f, 2> column_extents(const Levelled& cells) {
  constexpr int kPatches = 96;
  constexpr float kPatchesPerMetre = 8;
  const auto patch = [](float metres) {
    return static_cast<int>(std::clamp(metres * kPatchesPerMetre, 0.0F, kPatches - 1.0F));
  };
  std::vector<cv::Vec2f> map(kPatches * kPatches, {-10, 10});
  cv::Mat1i places(cells.up.size());
  const auto count = static_cast<int>(places.total());
  for (int i = 0; i < count; ++i) {
    places(i) = patch(cells.ahead(i)) * kPatches + patch(cells.right(i) + kPatches / kPatchesPerMetre / 2);
    cv::Vec2f& extent = map[places(i)];
    extent = {std::max(extent[0], cells.up(i)), std::min(extent[1], cells.up(i))};
  }
  std::array extents{cv::Mat1f(places.size()), cv::Mat1f(places.size())};
  for (int i = 0; i < count; ++i) {
    extents[0](i) = map[places(i)][0];
    extents[1](i) = map[places(i)][1];
  }
  return extents;
}

/// Eight channels: height, level surfaces at the heights of furniture, and what is above and below.
void add_heights(CellPlanes& planes, const Levelled& points, const Levelled& cells, const Levelled& normals) {
  const Plane height(points.up);
  const Plane up(normals.up);
  const auto scaled = [](float metres) { return (metres + 0.1F) * (1 / 2.6F); };
  planes.add<1>([=, own = Plane(cells.up)](int x, int y) { return scaled(own(x, y)); });
  planes.add<2>([=](int x, int y) { return ramp(height(x, y), 0.2F, 0.08F); });
  for (const float level : {0.42F, 0.7F, 0.92F}) {
    planes.add<2>([=](int x, int y) {
      return ramp(std::abs(height(x, y) - level), 0.2F, 0.06F) * ramp(up(x, y), 0.6F, 0.9F);
    });
  }
  const auto extents = column_extents(cells);
  const Plane top(extents[0]);
  const Plane bottom(extents[1]);
  planes.add<1>([=](int x, int y) { return scaled(top(x, y)); });
  planes.add<1>([=](int x, int y) { return scaled(bottom(x, y)); });
  planes.add<1>([=](int x, int y) { return 0.7F * std::sqrt(top(x, y) - bottom(x, y)); });
}

/// Fills the pixels of weight 0 from a coarser copy that has itself been filled.
cv::Mat1f pulled_up(const cv::Mat1f& weighted, const cv::Mat1f& weights) {
  cv::Mat1f values =
      averaged<1>(weights.size(), [sum = Plane(weighted), weight = Plane(weights)](int x, int y) {
        return sum(x, y) / std::max(weight(x, y), 1e-12F);
      });
  const cv::Mat1b holes = weights == 0;
  if (weights.total() == 1 || cv::countNonZero(holes) == 0) return values;
  cv::Mat1f coarse_weighted;
  cv::Mat1f coarse_weights;
  cv::pyrDown(weighted, coarse_weighted);
  cv::pyrDown(weights, coarse_weights);
  cv::Mat1f filling;
  cv::pyrUp(pulled_up(coarse_weighted, coarse_weights), filling, weights.size());
  filling.copyTo(values, holes);
  return values;
}

}  // namespace

cv::Mat depth_channels(const cv::Mat1f& depth, const Camera& camera, const Floor& floor) {
  const cv::Size size = depth.size() / 2;
  const Levelled points = levelled(geometry::back_project(depth, camera), floor, floor.camera_height);
  const Levelled normals = levelled(geometry::surface_normals(depth, camera), floor, 0);
  const Levelled cells{averaged<2>(size, Plane(points.right)), averaged<2>(size, Plane(points.ahead)),
                       averaged<2>(size, Plane(points.up))};
  const std::complex<float> walls = wall_direction(normals);
  CellPlanes planes(size, kDepthChannels);
  add_relief(planes, depth);
  add_clearance(planes, cells, walls);
  add_tilts(planes, normals, walls);
  add_heights(planes, points, cells, normals);
  return planes.interleaved();
}

cv::Mat1f filled_depth(const cv::Mat1f& depth, cv::Size size) {
  // Inverse depth is linear across a plane, so averaging it keeps walls and floors flat.
  const Plane metres(depth);
  const auto known = [=](int x, int y) { return metres(x, y) > 0 ? 1.0F : 0.0F; };
  const auto resampled = [&](const auto value) {
    cv::Mat1f result;
    cv::resize(averaged<1>(depth.size(), value), result, size, 0, 0, cv::INTER_AREA);
    return result;
  };
  const cv::Mat1f inverse = pulled_up(
      resampled([=](int x, int y) { return known(x, y) / std::max(metres(x, y), 0.05F); }), resampled(known));
  return averaged<1>(size, [near = Plane(inverse)](int x, int y) { return 1 / std::max(near(x, y), 0.01F); });
}

}  // namespace roomlab::features
