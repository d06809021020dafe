#include "roomlab/holistic/plane_features.hpp"

#include <fmt/format.h>

#include "holistic/patch_histograms.hpp"
#include "roomlab/core/error.hpp"

namespace roomlab::holistic {
namespace {

using enum PlaneFeature;

OptionList::Names<PlaneFeature> named_plane_features() {
  return {{"FV1", fv1},       {"FV2a", fv2a},           {"FV2b", fv2b},         {"FV3", fv3},
          {"FV4", fv4},       {"levels", levels},       {"uprights", uprights}, {"tilts", tilts},
          {"shapes", shapes}, {"junctions", junctions}, {"normals", normals}};
}

std::vector<float> one_plane_feature(PlaneFeature feature, const Layout& layout,
                                     const PlaneFeatureOptions& options) {
  switch (feature) {
    case fv1:
      return size_histogram(layout, options.size_bins);
    case fv2a:
      return angle_histogram(layout, options.angle_bins);
    case fv2b:
      return median_angle(layout);
    case fv3:
      return close_angle_histogram(layout, options.angle_bins);
    case fv4:
      return ratio_histogram(layout, options.ratio_bins);
    case levels:
      return level_histogram(layout);
    case uprights:
      return upright_histogram(layout);
    case tilts:
      return tilt_histogram(layout);
    case shapes:
      return shape_histogram(layout);
    case junctions:
      return junction_histogram(layout);
    case normals:
      return normal_histogram(layout);
  }
  throw InputError("there is no plane feature number {}", static_cast<int>(feature));
}

}  // namespace

void PlaneFeatureOptions::describe(OptionList& list) {
  list.choices("features", features, named_plane_features(),
               "The paper's feature vectors, or the metric ones, in any combination.");
  list.add("size_bins", size_bins, "Bins of FV1, equal in the logarithm of size.").within(2, 100);
  list.add("angle_bins", angle_bins, "Bins of FV2a and FV3, from 0 to 180 degrees.").within(2, 180);
  list.add("ratio_bins", ratio_bins, "Bins of FV4.").within(2, 100);
}

std::vector<float> plane_features(const Layout& layout, const PlaneFeatureOptions& options) {
  std::vector<float> all;
  for (const PlaneFeature feature : options.features) {
    const std::vector<float> part = one_plane_feature(feature, layout, options);
    all.insert(all.end(), part.begin(), part.end());
  }
  return all;
}

std::vector<std::string> plane_feature_names(const PlaneFeatureOptions& options) {
  const auto known = named_plane_features();
  std::vector<std::string> names;
  for (const PlaneFeature feature : options.features) {
    const std::size_t size = one_plane_feature(feature, {}, options).size();
    const std::string& name =
        std::ranges::find(known, feature, [](const auto& entry) { return entry.second; })->first;
    for (std::size_t bin = 0; bin < size; ++bin) names.push_back(fmt::format("{}.{}", name, bin));
  }
  return names;
}

std::vector<float> PlaneDescriptor::operator()(const Frame& frame) const {
  return plane_features(measure_layout(frame, geometry::extract_planes(frame, segmenter)), features);
}

void PlaneDescriptor::check() const {
  validate(segmenter);
  validate(features);
}

}  // namespace roomlab::holistic
