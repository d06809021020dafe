#include "roomlab/shapes/matching.hpp"

#include <algorithm>

#include "roomlab/core/error.hpp"
#include "shapes/shifted_sums.hpp"

namespace roomlab::shapes {
namespace {

constexpr float kHomeRange = 0.35F;  ///< The share of the canvas at which straying costs the whole ceiling.
constexpr int kHitsApart = 10;       ///< A class's hits differ by this fraction of the canvas: a tenth.

/// What each row, or each column, of sums costs on top. There is room for the largest canvas.
using LineCosts = std::array<std::uint16_t, 256>;

LineCosts parabola(int positions, float centre, float steepness) {
  LineCosts costs;
  costs.fill(kWorstSum);
  for (int i = 0; i < positions; ++i) {
    costs[i] =
        static_cast<std::uint16_t>(std::min<float>(steepness * (i - centre) * (i - centre), kWorstSum));
  }
  return costs;
}

}  // namespace

Matcher::Matcher(const Vocabulary& vocabulary)
    : edges_(vocabulary.edges), chamfer_(vocabulary.chamfer), transformations_(chamfer_.transformations()) {
  std::vector<std::vector<Edgel>> patterns;
  for (const FragmentClass& cluster : vocabulary.classes) {
    for (const Transformation& transformation : transformations_) {
      patterns.push_back(transformation.apply(cluster.representative(), chamfer_.points));
      reach_ = std::max(reach_, reach_of(patterns.back()));
    }
  }
  const DistanceField layout({.size = edges_.size}, reach_, chamfer_);
  auto pattern = patterns.begin();
  for (const FragmentClass& cluster : vocabulary.classes) {
    Detector& detector = detectors_.emplace_back();
    detector.home = {cluster.representative().x, cluster.representative().y};
    while (detector.patterns.size() < transformations_.size())
      detector.patterns.push_back(layout.offsets(*pattern++));
  }
}

ClassMatch Matcher::match_class(const Detector& detector, const DistanceField& field) const {
  const int ceiling = static_cast<int>(detector.patterns.front().size()) * chamfer_.ceiling();
  const auto cost_of = [&](int sum) {
    return static_cast<Cost>(std::min(sum, ceiling) * kNoMatch / ceiling);
  };
  const auto stride = static_cast<float>(chamfer_.stride);
  ClassMatch match;

  // A mirrored fragment is at home on the other side, so the two kinds are summed apart at first.
  std::array sums{field.worst_sums(), field.worst_sums()};
  for (std::size_t t = 0; t < transformations_.size(); ++t) {
    field.lower(detector.patterns[t], sums[transformations_[t].mirrored ? 1 : 0]);
  }
  const int positions = sums[0].rows;
  const float steepness = ceiling / std::pow(kHomeRange * positions, 2.F);
  const LineCosts rows = parabola(positions, detector.home.y / stride, steepness);
  for (const int side : {0, 1}) {
    const int home = side == 0 ? detector.home.x : edges_.size - 1 - detector.home.x;
    const LineCosts columns = parabola(positions, home / stride, steepness);
    match.at_home =
        std::min(match.at_home, cost_of(find_lowest(sums[side], rows.data(), columns.data()).value));
  }

  cv::Mat1w& least = sums[0];
  cv::min(static_cast<const cv::Mat&>(least), sums[1], least);
  const LineCosts free = parabola(positions, 0, 0);
  const int apart = positions / kHitsApart;
  for (Hit& hit : match.hits) {
    const auto [sum, element] = find_lowest(least, free.data(), free.data());
    if (sum >= ceiling) break;
    const auto pattern = std::ranges::find(
        detector.patterns, sum, [&, at = element](const auto& offsets) { return field.sum_at(offsets, at); });
    hit = {cost_of(sum), static_cast<std::uint8_t>(element.x * chamfer_.stride),
           static_cast<std::uint8_t>(element.y * chamfer_.stride),
           static_cast<std::uint8_t>(pattern - detector.patterns.begin())};
    const cv::Rect near = cv::Rect(element.x - apart, element.y - apart, 2 * apart + 1, 2 * apart + 1) &
                          cv::Rect(0, 0, positions, positions);
    for (int row = near.y; row < near.br().y; ++row) std::fill_n(least[row] + near.x, near.width, kWorstSum);
  }
  return match;
}

PictureMatch Matcher::match(const cv::Mat3b& picture) const {
  const Edges edges = find_edges(picture, edges_);
  const DistanceField field(edges, reach_, chamfer_);
  return {picture.cols, picture.rows, edges.points.empty() ? Box{} : bounds(edges.points),
          parallel_map(detectors_.size(), [&](std::size_t i) { return match_class(detectors_[i], field); })};
}

const PictureMatch& Matches::of(const std::string& id) const {
  const auto found = std::ranges::find(ids, id);
  if (found == ids.end()) throw InputError("no fragments were matched in the picture '{}'", id);
  return pictures[found - ids.begin()];
}

Matches match_pictures(const Vocabulary& vocabulary, const Dataset& pictures, const Progress& progress) {
  const Matcher matcher(vocabulary);
  Matches matches;
  for (const Record& record : pictures.records) matches.ids.push_back(record.id);
  matches.pictures = parallel_map(
      pictures.size(), [&](std::size_t i) { return matcher.match(pictures.load(i).colour); }, progress);
  return matches;
}

}  // namespace roomlab::shapes
