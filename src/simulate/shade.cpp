#include "simulate/shade.hpp"

#include <cmath>
#include <opencv2/imgproc.hpp>

#include "simulate/patterns.hpp"

namespace roomlab::simulate {
namespace {

using Vector = cv::Point3f;

/// The point of a surface that one pixel sees.
struct Hit {
  const Facet& facet;
  Vector position;
  Vector normal;
  Vector towards_eye;
  Colour albedo;
};

Vector normalised(const Vector& vector) { return vector * (1 / std::sqrt(vector.dot(vector) + 1e-20F)); }

/// Calls visit(u, v, hit) for each pixel that sees something.
void for_each_hit(const Viewpoint& view, const Raster& raster, const auto& visit) {
  const cv::Matx33f ray_from_pixel = view.ray_from_pixel();
  const Vector eye = view.position();
  const Texture* textures = &Texture::of(Pattern{});
  for (int v = 0; v < view.size.height; ++v) {
    for (int u = 0; u < view.size.width; ++u) {
      if (raster.facet(v, u) < 0) continue;
      const Facet& facet = raster.facets[raster.facet(v, u)];
      const Material& material = *facet.material;
      const Vector pixel(u, v, 1), ray = ray_from_pixel * pixel;
      const float depth = 1 / raster.nearness(v, u);
      const Vector position = eye + ray * depth;

      // Patterns are projected along the axis that the surface faces most.
      const bool level = std::abs(facet.normal.z) > 0.7F;
      const float across =
          level || std::abs(facet.normal.y) > std::abs(facet.normal.x) ? position.x : position.y;
      const float frequency = 1 / material.period;
      const float footprint = depth / view.camera.fx * std::sqrt(depth / std::max(facet.distance, 0.01F));
      const float figure = textures[static_cast<int>(material.pattern)].at(
          across * frequency, (level ? position.y : position.z) * frequency, footprint * frequency);

      visit(u, v,
            Hit{facet, position, facet.flat ? facet.normal : normalised(facet.normal_at_pixel * pixel),
                normalised(-ray), material.base + (material.figure - material.base) * figure});
    }
  }
}

/// The blurred height of whatever is over each spot of the floor. It gives soft shadows under furniture.
class Canopy {
 public:
  Canopy(const World& world, const Viewpoint& view) {
    // From far above, rays are nearly parallel, and ceilings, which face down, are not seen.
    constexpr float kAltitude = 300, kMiddle = (kCells - 1) / 2.0F;
    const auto snapped = [&](int axis) {
      return std::round((view.pose.position[axis] + 3 * view.pose.world_from_camera(axis, 2)) *
                        kCellsPerMetre) /
             kCellsPerMetre;
    };
    const Point centre(snapped(0), snapped(1), kAltitude);
    const Viewpoint above{{kAltitude * kCellsPerMetre, kAltitude * kCellsPerMetre, kMiddle, kMiddle},
                          {kCells, kCells},
                          pose_at(centre, 90, -90)};
    const cv::Mat1f nearness = cv::max(rasterise(world.items, above).nearness, 1 / kAltitude);
    cv::GaussianBlur(cv::Mat(kAltitude - 1 / nearness), height_, {7, 7}, 1.5);
    corner_ = cv::Point2f(centre.x - kMiddle / kCellsPerMetre, centre.y + kMiddle / kCellsPerMetre);
  }

  /// From 0 in full shadow to 1 in the open.
  float openness(const Vector& point) const {
    const float x = (point.x - corner_.x) * kCellsPerMetre, y = (corner_.y - point.y) * kCellsPerMetre;
    if (x < 0 || y < 0 || x >= kCells - 1 || y >= kCells - 1) return 1;
    const int column = static_cast<int>(x), row = static_cast<int>(y);
    const float *upper = height_[row] + column, *lower = height_[row + 1] + column;
    const float above = upper[0] + (upper[1] - upper[0]) * (x - column);
    const float below = lower[0] + (lower[1] - lower[0]) * (x - column);
    const float cover = std::max(above + (below - above) * (y - row) - point.z, 0.0F);
    return 1 / (1 + 4 * cover);
  }

 private:
  static constexpr int kCells = 192;
  static constexpr float kCellsPerMetre = 16;
  cv::Mat1f height_;
  cv::Point2f corner_;
};

/// One over depth is linear across a plane, so it falls short of its local mean only in creases and
/// behind edges: the places that get less light.
cv::Mat1f local_mean(const cv::Mat1f& nearness) {
  const int side = nearness.cols / 36 * 2 + 1;
  cv::Mat1f mean;
  cv::blur(nearness, mean, {side, side}, {-1, -1}, cv::BORDER_REPLICATE);
  return mean;
}

}  // namespace

cv::Mat3f shade(const World& world, const Viewpoint& view, const Raster& raster) {
  const Canopy canopy(world, view);
  const cv::Mat1f surroundings = local_mean(raster.nearness);
  cv::Mat3f radiance(view.size, Colour());
  for_each_hit(view, raster, [&](int u, int v, const Hit& hit) {
    const Material& material = *hit.facet.material;
    const Lighting& lighting = world.lighting[world.items[hit.facet.item].room];
    const Vector mirrored = hit.normal * (2 * hit.normal.dot(hit.towards_eye)) - hit.towards_eye;
    float diffuse = lighting.ambient * (1 + 0.14F * hit.normal.z + 0.1F * hit.normal.x);
    float highlight = 0;
    for (const Light& light : lighting.lights) {
      const Vector offset = light.position - hit.position;
      const float squared = offset.dot(offset) + 0.05F, inverse = 1 / std::sqrt(squared);
      const float strength = light.strength / (1 + lighting.falloff * squared);
      diffuse += strength * std::max(0.25F + 0.75F * hit.normal.dot(offset) * inverse, 0.0F);
      float lobe = std::max(mirrored.dot(offset) * inverse, 0.0F);
      for (int i = 0; i < 4; ++i) lobe *= lobe;
      highlight += strength * lobe;
    }
    const float crease = std::clamp(surroundings(v, u) / raster.nearness(v, u) - 1, 0.0F, 1.0F);
    const float open = (0.55F + 0.45F * canopy.openness(hit.position + hit.normal * 0.12F)) *
                       (1 - 0.2F * crease / (crease + 0.025F));
    const float lit = diffuse * open * (1 - material.glow) + 1.1F * material.glow;
    radiance(v, u) = (hit.albedo * lit + Colour::all(highlight * material.gloss * open + lighting.glare))
                         .mul(lighting.tint);
  });
  return radiance;
}

cv::Mat1f infrared_reflectance(const Viewpoint& view, const Raster& raster) {
  cv::Mat1f reflectance(view.size, 0);
  for_each_hit(view, raster, [&](int u, int v, const Hit& hit) {
    // Most dyes are paler in the near infrared, and closest to how they look in red.
    const float albedo = hit.facet.material->glass ? 0.01F : 0.08F + 0.85F * hit.albedo[2];
    reflectance(v, u) = albedo * std::max(hit.normal.dot(hit.towards_eye), 0.02F);
  });
  return reflectance;
}

}  // namespace roomlab::simulate
