#include "grounding/layout.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <opencv2/core/types.hpp>
#include <span>

namespace roomlab::grounding {
namespace {

constexpr double kTinyLength = 1e-12;

cv::Point2d centre_of(const Box& box) { return {box.x + box.width / 2.0, box.y + box.height / 2.0}; }

/// The shortest way from the inner half of one region to that of another. A cube over the end of a
/// long bar is thus behind it, and not to its right.
cv::Point2d offset_between(const Box& from, const Box& to) {
  const auto shrunk = [](double step, double sizes) {
    return std::copysign(std::max(std::abs(step) - sizes / 4, std::abs(step) / 10), step);
  };
  const cv::Point2d step = centre_of(to) - centre_of(from);
  return {shrunk(step.x, from.width + to.width), shrunk(step.y, from.height + to.height)};
}

/// Another whole object, as a reference for an intended one.
struct Neighbour {
  int object = 0;
  cv::Point2d offset{};  ///< From it to the intended object.
  double distance = 0;
  double nearness = 0;  ///< P(RO | IO).
};

/// For each whole object, all the others.
std::vector<std::vector<Neighbour>> find_neighbours(const std::vector<Object>& objects, double reach) {
  std::vector<std::vector<Neighbour>> all(objects.size());
  double gaps = 0;
  int wholes = 0;
  for (int i = 0; i < std::ssize(objects); ++i) {
    if (objects[i].assembly != kNoObject) continue;
    all[i].reserve(objects.size());
    for (int j = 0; j < std::ssize(objects); ++j) {
      if (j == i || objects[j].assembly != kNoObject) continue;
      const cv::Point2d offset = offset_between(objects[j].region, objects[i].region);
      all[i].push_back({j, offset, cv::norm(offset) + kTinyLength});
    }
    if (all[i].empty()) return all;
    gaps += std::ranges::min(all[i], {}, &Neighbour::distance).distance;
    ++wholes;
  }
  for (std::vector<Neighbour>& neighbours : all) {
    double total = 0;
    for (Neighbour& neighbour : neighbours) {
      const double far = neighbour.distance * wholes / (gaps * reach);
      const double cubed = far * far * far;
      total += neighbour.nearness = 1 / (1 + cubed * cubed);
    }
    for (Neighbour& neighbour : neighbours) neighbour.nearness /= total;
  }
  return all;
}

/// Shares the pair between the two directions on either side of its bearing.
void grade_projective(const Neighbour& neighbour, Link& link) {
  const double turns = std::atan2(neighbour.offset.y, neighbour.offset.x) / (2 * std::numbers::pi);
  const double bearing = (turns + 1) * kDirections;
  const int direction = static_cast<int>(bearing);
  const double beyond = bearing - direction;
  link[0] = {direction % kDirections, kDirections * neighbour.nearness * (1 - beyond)};
  link[1] = {(direction + 1) % kDirections, kDirections * neighbour.nearness * beyond};
  link[2] = {kNear, neighbour.nearness};
}

/// Pairs of close neighbours that are at least 120 degrees apart, the more opposite the better.
std::vector<Flanks> find_flanks(std::vector<Neighbour> neighbours) {
  std::erase_if(neighbours, [](const Neighbour& neighbour) { return neighbour.nearness < 0.002; });
  std::vector<Flanks> pairs;
  for (std::size_t i = 0; i < neighbours.size(); ++i) {
    for (const Neighbour& a = neighbours[i]; const Neighbour& b : std::span(neighbours).subspan(i + 1)) {
      const double opposed = -2 * a.offset.dot(b.offset) / (a.distance * b.distance) - 1;
      // The squares of `opposed` average 1/6 over all angles.
      if (opposed > 0) pairs.push_back({a.object, b.object, 6 * opposed * opposed * a.nearness * b.nearness});
    }
  }
  return pairs;
}

void grade_topological(const std::vector<Object>& objects, int intended, std::span<Link> links) {
  const auto share_among = [&](Relation relation, const auto& holds) {
    std::vector<int> partners;
    for (int other = 0; other < std::ssize(objects); ++other) {
      if (holds(other)) partners.push_back(other);
    }
    for (const int other : partners) links[other][2] = {relation, 1.0 / std::ssize(partners)};
  };
  const auto lists = [&](int a, int b) { return std::ranges::count(objects[a].touches, b) > 0; };
  share_among(kTouching, [&](int other) { return lists(intended, other) || lists(other, intended); });
  share_among(kPartOf, [&](int other) { return objects[intended].assembly == other; });
  share_among(kHasPart, [&](int other) { return objects[other].assembly == intended; });
}

/// `position` runs from 0 to 1 across the table.
Zones zones_at(double position) {
  Zones zones{};
  double total = 0;
  for (int zone = 0; zone < kZones; ++zone) {
    const double away = position * (kZones - 1) - zone;
    total += zones[zone] = std::exp(-away * away);
  }
  for (double& share : zones) share /= total;
  return zones;
}

/// The table is taken to be the bounding box of the objects, widened so that objects in a row do not
/// count as spread across it.
std::vector<std::array<Zones, kFrames>> find_zones(const std::vector<Object>& objects) {
  cv::Point2d low = centre_of(objects.front().region);
  cv::Point2d high = low;
  for (const Object& object : objects) {
    const cv::Point2d centre = centre_of(object.region);
    low = {std::min(low.x, centre.x), std::min(low.y, centre.y)};
    high = {std::max(high.x, centre.x), std::max(high.y, centre.y)};
  }
  const cv::Point2d size = high - low;
  std::vector<std::array<Zones, kFrames>> all;
  for (const Object& object : objects) {
    const cv::Point2d from_middle = centre_of(object.region) - (low + high) / 2;
    const Zones x = zones_at(0.5 + from_middle.x / std::max({size.x, size.y / 2, kTinyLength}));
    const Zones y = zones_at(0.5 + from_middle.y / std::max({size.y, size.x / 2, kTinyLength}));
    all.push_back({x, y, x, y});
    std::ranges::reverse(all.back()[2]);
    std::ranges::reverse(all.back()[3]);
  }
  return all;
}

}  // namespace

Layout lay_out(const Scene& scene, double reach) {
  const std::vector<Object>& objects = scene.objects;
  const int count = static_cast<int>(objects.size());
  const auto neighbours = find_neighbours(objects, reach);

  Layout layout{.objects = count, .links = std::vector<Link>(count * count), .zones = find_zones(objects)};
  for (int intended = 0; intended < count; ++intended) {
    const int whole = objects[intended].assembly == kNoObject ? intended : objects[intended].assembly;
    const std::span<Link> links = std::span(layout.links).subspan(intended * count, count);
    for (const Neighbour& neighbour : neighbours[whole]) grade_projective(neighbour, links[neighbour.object]);
    grade_topological(objects, intended, links);
    for (int other = 0; other < count; ++other) {
      if (other != intended) links[other][3] = {kAnywhere, 1.0 / (count - 1)};
    }
    layout.flanks.push_back(find_flanks(neighbours[whole]));
  }
  return layout;
}

}  // namespace roomlab::grounding
