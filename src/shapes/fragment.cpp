#include "roomlab/shapes/fragment.hpp"

#include <cmath>
#include <numbers>
#include <optional>

namespace roomlab::shapes {
namespace {

constexpr int kSeedsPerFragment = 8;
constexpr std::size_t kHeadingSpan = 4;  ///< A chain's heading is taken over this many steps.
constexpr int kNoEdge = -1;

cv::Point position(const Edgel& edgel) { return {edgel.x, edgel.y}; }

Edgel edgel_at(cv::Point point, int direction) {
  return {static_cast<std::int16_t>(point.x), static_cast<std::int16_t>(point.y),
          static_cast<std::uint8_t>(direction)};
}

cv::Point2f turned(cv::Point2f point, float degrees) {
  const float angle = degrees * std::numbers::pi_v<float> / 180;
  return {point.x * std::cos(angle) - point.y * std::sin(angle),
          point.x * std::sin(angle) + point.y * std::cos(angle)};
}

/// The nearest unused boundary pixel that does not double back, and of those the straightest ahead.
std::optional<cv::Point> next_pixel(const cv::Mat1s& unused, cv::Point from, cv::Point2f heading, int gap) {
  const cv::Rect canvas({}, unused.size());
  for (int reach = 1; reach <= gap + 1; ++reach) {
    std::optional<cv::Point> best;
    double straightest = -0.3 * cv::norm(heading) - 1e-6;
    for (int dy = -reach; dy <= reach; ++dy) {
      for (int dx = -reach; dx <= reach; ++dx) {
        const cv::Point to = from + cv::Point(dx, dy);
        if (!canvas.contains(to) || unused(to) == kNoEdge) continue;
        const double straightness = heading.dot(cv::Point2f(dx, dy)) / std::hypot(dx, dy);
        if (straightness <= straightest) continue;
        straightest = straightness;
        best = to;
      }
    }
    if (best) return best;
  }
  return std::nullopt;
}

/// Grows the chain at its end. Gaps are filled in, so that Eq. 3 holds.
void extend_chain(std::vector<Edgel>& chain, std::size_t length, cv::Mat1s& unused, int gap) {
  while (chain.size() < length) {
    const cv::Point from = position(chain.back());
    const cv::Point behind = position(chain[chain.size() - std::min(chain.size(), kHeadingSpan + 1)]);
    const std::optional<cv::Point> to = next_pixel(unused, from, from - behind, gap);
    if (!to) return;
    const int direction = unused(*to);
    const int steps = std::max(std::abs(to->x - from.x), std::abs(to->y - from.y));
    // Pixels left beside the chain would let it creep back along itself.
    if (chain.size() > 1)
      unused(cv::Rect(from.x - 1, from.y - 1, 3, 3) & cv::Rect({}, unused.size())) = kNoEdge;
    unused(*to) = kNoEdge;
    for (int step = 1; step <= steps && chain.size() < length; ++step) {
      chain.push_back(edgel_at(from + (*to - from) * step / steps, direction));
    }
  }
}

Fragment centred(std::vector<Edgel> chain) {
  const Box box = bounds(chain);
  const cv::Point centre(static_cast<int>(box.x + box.width / 2), static_cast<int>(box.y + box.height / 2));
  for (Edgel& point : chain) point = edgel_at(position(point) - centre, point.direction);
  return {std::move(chain), centre.x, centre.y};
}

}  // namespace

void ChainOptions::describe(OptionList& list) {
  list.add("shortest", shortest, "The fewest pixels in a fragment.").within(2, 1000);
  list.add("longest", longest, "The most pixels in a fragment.").within(2, 1000);
  list.add("gap", gap, "Missing boundary pixels that a chain may bridge.").within(0, 8);
}

std::vector<Fragment> chain_fragments(const Edges& edges, int count, const ChainOptions& options, Seed seed) {
  if (edges.points.empty()) return {};
  cv::Mat1s directions(edges.size, edges.size, kNoEdge);
  for (const Edgel& point : edges.points) directions(position(point)) = point.direction;

  Random random(seed);
  std::vector<Fragment> fragments;
  for (int attempt = 0; attempt < kSeedsPerFragment * count && std::ssize(fragments) < count; ++attempt) {
    const Edgel start = edges.points[random.index(edges.points.size())];
    const int length = random.integer(options.shortest, std::max(options.shortest, options.longest));
    cv::Mat1s unused = directions.clone();
    unused(position(start)) = kNoEdge;
    std::vector<Edgel> chain{start};
    extend_chain(chain, length / 2, unused, options.gap);
    std::ranges::reverse(chain);
    extend_chain(chain, length, unused, options.gap);
    if (std::ssize(chain) < options.shortest) continue;
    fragments.push_back(centred(std::move(chain)));
  }
  return fragments;
}

std::vector<Edgel> Transformation::apply(const Fragment& fragment, int count) const {
  const std::size_t length = fragment.points.size();
  const std::size_t kept = std::min<std::size_t>(length, count);
  std::vector<Edgel> points;
  points.reserve(kept);
  for (std::size_t k = 0; k < kept; ++k) {
    const Edgel& point = fragment.points[(2 * k + 1) * length / (2 * kept)];
    const int direction = (mirrored ? 128 - point.direction : point.direction) + cvRound(degrees * 256 / 360);
    const cv::Point2f upright(mirrored ? -point.x : point.x, point.y);
    points.push_back(edgel_at(scale * turned(upright, degrees), direction));
  }
  return points;
}

}  // namespace roomlab::shapes
