#pragma once

#include <string>
#include <vector>

#include "roomlab/core/options.hpp"
#include "roomlab/holistic/layout.hpp"
#include "roomlab/holistic/view.hpp"

namespace roomlab::holistic {

enum class PlaneFeature {
  // Wachsmuth and Swadzba, section 4.2. These know neither gravity nor scale.
  fv1,   ///< The patches' relative sizes.
  fv2a,  ///< The angles between all patches.
  fv2b,  ///< The median of those.
  fv3,   ///< The angles between close patches.
  fv4,   ///< The ratios of the sizes of all patches.
  // Furniture is made to the measure of the body, so heights and sizes in metres tell what it is.
  levels,     ///< The height and size of surfaces that face up.
  uprights,   ///< The top, bottom and span of upright surfaces.
  tilts,      ///< The tilt, height and size of all surfaces. Cushions and basins slant.
  shapes,     ///< The length and width of surfaces, by their tilt.
  junctions,  ///< How close surfaces meet, and at what height.
  normals,    ///< The area that faces each way, relative to the walls.
};

struct PlaneFeatureOptions {
  using enum PlaneFeature;

  std::vector<PlaneFeature> features{levels, uprights, tilts, shapes, junctions, normals};
  int size_bins = 6;
  int angle_bins = 9;
  int ratio_bins = 5;

  /// The paper's full set.
  static PlaneFeatureOptions paper() { return {.features = {fv1, fv2b, fv3, fv4}}; }
  void describe(OptionList& list);
  void serialize(auto& archive) { archive(features, size_bins, angle_bins, ratio_bins); }
};

/// The chosen features, one after another. None is negative, and a frame with no patch gives zeros.
std::vector<float> plane_features(const Layout& layout, const PlaneFeatureOptions& options);

/// The name of each of those numbers: "FV1.0", "FV1.1", ...
std::vector<std::string> plane_feature_names(const PlaneFeatureOptions& options);

/// From a frame to its features in one call, like those in descriptors.hpp.
struct PlaneDescriptor {
  static constexpr auto kFileKind = "plane-descriptor";
  static constexpr int kFileVersion = 1;

  geometry::PlaneOptions segmenter{};
  PlaneFeatureOptions features{};

  static Senses senses() { return {.depth = true}; }
  std::vector<float> operator()(const Frame& frame) const;
  std::size_t size() const { return plane_features({}, features).size(); }
  /// Throws InputError if an option is out of range.
  void check() const;
  void serialize(auto& archive) { archive(segmenter, features); }
};

}  // namespace roomlab::holistic
