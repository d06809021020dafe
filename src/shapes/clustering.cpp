#include "roomlab/shapes/clustering.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "roomlab/core/parallel.hpp"
#include "shapes/nearby_costs.hpp"
#include "shapes/shifted_sums.hpp"

namespace roomlab::shapes {
namespace {

constexpr int kStackDepth = kTileRows * kTileColumns;

/// The distance transforms of many fragments, interleaved so that one pixel of all of them is one run
/// of bytes. The kernel that scores a pattern at many positions then scores it against many fragments.
class FieldStack {
 public:
  FieldStack(std::span<const Fragment> fragments, int reach, const ChamferOptions& options)
      : options_(options),
        reach_(reach),
        side_(2 * reach + 1),
        costs_(static_cast<std::size_t>(options.directions) * side_ * side_ * kStackDepth,
               options.ceiling()) {
    const auto nearby = nearby_costs(options);
    for (std::size_t layer = 0; layer < fragments.size(); ++layer) {
      for (const Edgel& point : fragments[layer].points) {
        for (const NearbyCost& near : nearby[options.plane_of(point)]) {
          const cv::Point place(point.x + near.dx, point.y + near.dy);
          if (std::max(std::abs(place.x), std::abs(place.y)) > reach) continue;
          std::uint8_t& cost = costs_[offset(near.plane, place.x, place.y) + layer];
          cost = std::min(cost, near.cost);
        }
      }
    }
  }

  /// K times d'_edge of Eq. 5, from one fragment's transformed patterns to every layer.
  cv::Mat1w least_sums(std::span<const std::vector<Edgel>> patterns) const {
    cv::Mat1w sums(kTileRows, kTileColumns, kWorstSum);
    std::vector<int> offsets;
    for (const std::vector<Edgel>& pattern : patterns) {
      offsets.clear();
      for (const Edgel& point : pattern) {
        offsets.push_back(offset(options_.plane_of(point), point.x, point.y) - offset(0, 0, 0));
      }
      for (const int dy : kFragmentShifts) {
        for (const int dx : kFragmentShifts) {
          lower_to_shifted_sums(&costs_[offset(0, dx, dy)], kTileColumns, offsets, sums);
        }
      }
    }
    return sums;
  }

 private:
  int offset(int plane, int x, int y) const {
    return ((plane * side_ + y + reach_) * side_ + x + reach_) * kStackDepth;
  }

  ChamferOptions options_;
  int reach_;
  int side_;
  std::vector<std::uint8_t> costs_;
};

struct Merge {
  float distance;
  int kept;
  int absorbed;
};

/// The whole dendrogram in quadratic time, by following chains of nearest neighbours until two
/// clusters are each other's nearest.
std::vector<Merge> all_merges(cv::Mat1f linkage) {
  std::vector<int> open(linkage.rows);
  std::iota(open.begin(), open.end(), 0);
  std::vector<int> chain;
  std::vector<Merge> merges;
  while (open.size() > 1) {
    if (chain.empty()) chain.push_back(open.front());
    const int last = chain.back();
    const int before = chain.size() > 1 ? chain[chain.size() - 2] : -1;
    const float* row = linkage[last];
    int nearest = before;  // Ties go to the cluster before, or the chain could run in a circle.
    float least = before < 0 ? std::numeric_limits<float>::infinity() : row[before];
    for (const int other : open) {
      if (other == last || row[other] >= least) continue;
      least = row[other];
      nearest = other;
    }
    if (nearest != before) {
      chain.push_back(nearest);
      continue;
    }
    merges.push_back({least, before, last});
    chain.resize(chain.size() - 2);
    std::erase(open, last);
    for (const int other : open) {
      if (row[other] > linkage(before, other)) linkage(before, other) = linkage(other, before) = row[other];
    }
  }
  std::ranges::stable_sort(merges, {}, &Merge::distance);
  return merges;
}

}  // namespace

cv::Mat1f symmetric_distances(std::span<const Fragment> fragments, const ChamferOptions& options) {
  const int count = static_cast<int>(fragments.size());
  const std::vector<Transformation> transformations = options.transformations();
  std::vector<std::vector<std::vector<Edgel>>> patterns(count);
  int reach = 0;
  for (int i = 0; i < count; ++i) {
    for (const Transformation& transformation : transformations) {
      patterns[i].push_back(transformation.apply(fragments[i], options.points));
      reach = std::max(reach, reach_of(patterns[i].back()) + kFragmentShifts.back());
    }
  }

  cv::Mat1f distances(count, count);
  for (int first = 0; first < count; first += kStackDepth) {
    const int depth = std::min(kStackDepth, count - first);
    const FieldStack stack(fragments.subspan(first, depth), reach, options);
    parallel_for(count, [&](std::size_t i) {
      const cv::Mat1w sums = stack.least_sums(patterns[i]);
      const auto points = static_cast<float>(patterns[i].front().size());
      std::transform(sums[0], sums[0] + depth, distances[static_cast<int>(i)] + first,
                     [&](std::uint16_t sum) { return sum / points; });
    });
  }
  return cv::Mat1f(distances + distances.t());
}

std::vector<std::vector<int>> complete_linkage(const cv::Mat1f& distances, int count) {
  std::vector<std::vector<int>> clusters(distances.rows);
  for (int i = 0; i < distances.rows; ++i) clusters[i] = {i};
  const std::vector<Merge> merges = all_merges(distances.clone());
  for (int step = 0; step < distances.rows - std::max(count, 1); ++step) {
    std::vector<int>& kept = clusters[merges[step].kept];
    std::vector<int>& absorbed = clusters[merges[step].absorbed];
    kept.insert(kept.end(), absorbed.begin(), absorbed.end());
    absorbed.clear();
  }
  std::erase(clusters, std::vector<int>{});

  for (std::vector<int>& members : clusters) {
    const auto remoteness = [&](int member) {
      return std::accumulate(members.begin(), members.end(), 0.0,
                             [&](double sum, int other) { return sum + distances(member, other); });
    };
    std::iter_swap(members.begin(), std::ranges::min_element(members, {}, remoteness));
  }
  return clusters;
}

}  // namespace roomlab::shapes
