#include "roomlab/shapes/chamfer.hpp"

#include <algorithm>

#include "roomlab/core/error.hpp"
#include "shapes/nearby_costs.hpp"
#include "shapes/shifted_sums.hpp"

namespace roomlab::shapes {
namespace {

constexpr std::size_t kMostTransformations = 256;

int round_up(int value, int multiple) { return (value + multiple - 1) / multiple * multiple; }

}  // namespace

void ChamferOptions::describe(OptionList& list) {
  list.add("truncation", truncation, "Distances count up to this many pixels.").within(1, 15);
  list.add("directions", directions, "Boundary directions told apart; 1 is plain chamfer matching.")
      .within(1, 32);
  list.add("polarity", polarity, "Directions span the full turn, so that it matters which side is darker.");
  list.add("turn_cost", turn_cost, "The squared pixels that one step between directions costs.")
      .within(0, 255);
  list.add("points", points, "The most points of a fragment that are matched.").within(2, 256);
  list.add("stride", stride, "Pixels between the positions that are tried.").within(1, 8);
  list.add("scales", scales, "The scales in the set of transformations (Eq. 5).").within(0.25, 2);
  list.add("degrees", degrees, "The turns in that set.").within(-180, 180);
  list.add("mirror", mirror, "The set also has the mirror image of each.");
}

int ChamferOptions::plane_of(const Edgel& point) const {
  const int period = polarity ? 256 : 128;
  return (point.direction * directions + period / 2) / period % directions;
}

std::vector<Transformation> ChamferOptions::transformations() const {
  std::vector<Transformation> all;
  for (const float scale : scales) {
    for (const float turn : degrees) {
      all.push_back({scale, turn, false});
      if (mirror) all.push_back({scale, turn, true});
    }
  }
  if (all.empty() || all.size() > kMostTransformations) {
    throw InputError("scales, degrees and mirror give {} transformations, but there must be 1 to {}",
                     all.size(), kMostTransformations);
  }
  return all;
}

std::vector<std::vector<NearbyCost>> nearby_costs(const ChamferOptions& options) {
  std::vector<std::vector<NearbyCost>> costs(options.directions);
  for (int own = 0; own < options.directions; ++own) {
    for (int plane = 0; plane < options.directions; ++plane) {
      const int turn = std::min(std::abs(plane - own), options.directions - std::abs(plane - own));
      for (int dy = -options.truncation; dy <= options.truncation; ++dy) {
        for (int dx = -options.truncation; dx <= options.truncation; ++dx) {
          const int cost = dx * dx + dy * dy + options.turn_cost * turn * turn;
          if (cost < options.ceiling())
            costs[own].push_back({dx, dy, plane, static_cast<std::uint8_t>(cost)});
        }
      }
    }
  }
  return costs;
}

// Each plane is split into stride x stride phases. A point of a pattern stays in one phase as the
// pattern moves, so neighbouring positions read neighbouring bytes at any stride.
DistanceField::DistanceField(const Edges& edges, int reach, const ChamferOptions& options)
    : options_(options),
      positions_(round_up(edges.size, options.stride) / options.stride),
      margin_(round_up(std::max(reach, options.truncation), options.stride)),
      side_(positions_ + 2 * margin_ / options.stride) {
  const int stride = options.stride;
  const int phase = side_ * side_;
  for (int pixel = 0; pixel < side_ * stride; ++pixel) {
    column_offsets_.push_back(pixel % stride * phase + pixel / stride);
    row_offsets_.push_back(pixel % stride * stride * phase + pixel / stride * side_);
  }
  const int plane = stride * stride * phase;
  costs_.assign(options.directions * plane + kTileRows * side_ + kTileColumns, options.ceiling());

  const auto nearby = nearby_costs(options);
  std::uint8_t* const costs = costs_.data();
  for (const Edgel& point : edges.points) {
    const int* columns = &column_offsets_[margin_ + point.x];
    const int* rows = &row_offsets_[margin_ + point.y];
    for (const NearbyCost& near : nearby[options.plane_of(point)]) {
      std::uint8_t& cost = costs[near.plane * plane + rows[near.dy] + columns[near.dx]];
      cost = std::min(cost, near.cost);
    }
  }
}

cv::Mat1w DistanceField::worst_sums() const {
  cv::Mat1w tiles(round_up(positions_, kTileRows), round_up(positions_, kTileColumns));
  std::fill_n(tiles[0], tiles.total(), kWorstSum);
  return tiles(cv::Rect(0, 0, positions_, positions_));
}

std::vector<int> DistanceField::offsets(std::span<const Edgel> pattern) const {
  CV_Assert(reach_of(pattern) <= margin_ && std::ssize(pattern) * options_.ceiling() < kWorstSum);
  const int plane = options_.stride * options_.stride * side_ * side_;
  std::vector<int> offsets;
  offsets.reserve(pattern.size());
  for (const Edgel& point : pattern) {
    offsets.push_back(options_.plane_of(point) * plane + row_offsets_[margin_ + point.y] +
                      column_offsets_[margin_ + point.x]);
  }
  return offsets;
}

void DistanceField::lower(std::span<const int> offsets, cv::Mat1w& sums) const {
  lower_to_shifted_sums(costs_.data(), side_, offsets, sums);
}

int DistanceField::sum_at(std::span<const int> offsets, cv::Point element) const {
  const std::uint8_t* origin = costs_.data() + element.y * side_ + element.x;
  int sum = 0;
  for (const int offset : offsets) sum += origin[offset];
  return sum;
}

int reach_of(std::span<const Edgel> pattern) {
  int reach = 0;
  for (const Edgel& point : pattern) reach = std::max({reach, std::abs(point.x), std::abs(point.y)});
  return reach;
}

}  // namespace roomlab::shapes
