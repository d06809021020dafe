#include "simulate/sensors.hpp"

#include <cmath>
#include <opencv2/imgproc.hpp>

#include "simulate/shade.hpp"

namespace roomlab::simulate {
namespace {

/// Nearly normal, and several times cheaper than the real thing: the sum of three uniform draws.
float quick_normal(Random& random) {
  constexpr std::uint64_t kMask = (1 << 21) - 1;
  const std::uint64_t bits = random.next();
  return static_cast<int>((bits & kMask) + (bits >> 21 & kMask) + (bits >> 42 & kMask)) * 0x1p-20F - 3;
}

/// Lets each pixel take this share of the light of each neighbour in its row and column.
void spread(cv::Mat& picture, float share) {
  const cv::Matx13f kernel(share, 1 - 2 * share, share);
  cv::sepFilter2D(picture, picture, -1, kernel, kernel, {-1, -1}, 0, cv::BORDER_REPLICATE);
}

/// A colour camera: a soft lens, an imperfect automatic exposure, and noise.
cv::Mat3b expose(cv::Mat3f radiance, float noise, Random& random) {
  spread(radiance, 0.17F);
  const cv::Scalar mean = cv::mean(radiance);
  const double brightness = (mean[0] + mean[1] + mean[2]) / 3;
  const auto gain =
      static_cast<float>(255 * std::pow(0.53 / std::max(brightness, 0.1), 0.8) * random.uniform(0.92, 1.08));
  cv::Mat3b picture(radiance.size());
  std::ranges::transform(radiance, picture.begin(), [&](const Colour& light) {
    return cv::Vec3b(light * gain + Colour::all(2 * noise * quick_normal(random)));
  });
  return picture;
}

/// A triangulating depth camera. Its error grows with the square of the depth, and it sees nothing
/// out of range, on glass or at a grazing angle.
cv::Mat1f triangulate(const Raster& raster, float noise, Random& random) {
  constexpr float kNearest = 0.3F, kFarthest = 12, kGrazing = 0.06F;
  cv::Mat1f depth(raster.facet.size(), 0);
  for (int v = 0; v < depth.rows; ++v) {
    for (int u = 0; u < depth.cols; ++u) {
      if (raster.facet(v, u) < 0) continue;
      const Facet& facet = raster.facets[raster.facet(v, u)];
      const float z = 1 / raster.nearness(v, u);
      if (z < kNearest || z > kFarthest || facet.material->glass || facet.distance < kGrazing * z) continue;
      depth(v, u) = std::max(z + noise * (0.001F + 0.0012F * z * z) * quick_normal(random), 0.0F);
    }
  }
  return depth;
}

/// A continuous-wave time-of-flight camera. A pixel receives a phasor, whose angle is the range and
/// whose length is the strength of the return. Its faults all follow from that: noise on the phasor
/// upsets weak returns most, a pixel on an edge mixes two phasors and flies between their surfaces,
/// and ranges beyond one turn of the phase wrap around.
void time_flight(const Viewpoint& view, const Raster& raster, float noise, Random& random, Frame& frame) {
  constexpr float kTurn = 2 * std::numbers::pi_v<float>, kMetresPerTurn = 7.5F;
  constexpr float kCountsAtOneMetre = 20000, kReadNoise = 6, kSaturation = 65535;
  const cv::Mat1f reflectance = infrared_reflectance(view, raster);
  cv::Mat2f phasors(view.size, cv::Vec2f());
  for (int v = 0; v < phasors.rows; ++v) {
    for (int u = 0; u < phasors.cols; ++u) {
      if (raster.facet(v, u) < 0) continue;
      const auto slant = static_cast<float>(cv::norm(view.camera.back_project(u, v, 1)));
      const float range = slant / raster.nearness(v, u), phase = range / kMetresPerTurn * kTurn;
      const float vignetting = 1 / (slant * slant * slant * slant);
      const float strength = kCountsAtOneMetre * reflectance(v, u) * vignetting / (range * range);
      phasors(v, u) = cv::Vec2f(std::cos(phase), std::sin(phase)) * strength;
    }
  }
  spread(phasors, 0.1F);

  cv::Mat1f range(view.size);
  frame.amplitude.create(view.size);
  for (int v = 0; v < phasors.rows; ++v) {
    for (int u = 0; u < phasors.cols; ++u) {
      const auto strength = static_cast<float>(cv::norm(phasors(v, u)));
      const float deviation = noise * std::sqrt(kReadNoise * kReadNoise + 0.045F * strength);
      const cv::Vec2f phasor =
          phasors(v, u) + cv::Vec2f{quick_normal(random), quick_normal(random)} * deviation;
      const float turns = std::atan2(phasor[1], phasor[0]) / kTurn;
      range(v, u) = (turns - std::floor(turns)) * kMetresPerTurn;
      frame.amplitude(v, u) = std::min(static_cast<float>(cv::norm(phasor)), kSaturation);
    }
  }
  frame.depth = axial_from_radial(range, view.camera);
}

}  // namespace

Viewpoint viewpoint_of(const SensorOptions& sensor, const Pose& pose) {
  const bool swissranger = sensor.kind == Sensor::time_of_flight;
  const cv::Size native = swissranger ? cv::Size(176, 144) : cv::Size(320, 240);
  const cv::Size size(cvRound(native.width * sensor.scale), cvRound(native.height * sensor.scale));
  const auto focal = static_cast<float>((swissranger ? 200 : 262.5) * sensor.scale);
  return {{focal, focal, (size.width - 1) / 2.0F, (size.height - 1) / 2.0F}, size, pose};
}

Floor floor_under(const Pose& pose) {
  return {pose.world_from_camera.t() * cv::Vec3f(0, 0, 1), pose.position[2]};
}

Frame capture(const World& world, const Viewpoint& view, const SensorOptions& sensor, Seed seed) {
  const Raster raster = rasterise(world.items, view);
  const auto noise = static_cast<float>(sensor.noise);
  Random random(seed);
  Frame frame;
  if (sensor.kind == Sensor::time_of_flight) {
    time_flight(view, raster, noise, random, frame);
  } else {
    frame.colour = expose(shade(world, view, raster), noise, random);
  }
  if (sensor.kind == Sensor::rgbd) frame.depth = triangulate(raster, noise, random);
  if (sensor.kind != Sensor::photo) frame.camera = view.camera;
  if (sensor.gives_floor) frame.floor = floor_under(view.pose);
  return frame;
}

}  // namespace roomlab::simulate
