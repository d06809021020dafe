// Eq. 4 at every position of a 256x256 picture, by roomlab and by cv::matchTemplate on the distance
// transform. Both start from the same edges, run on one thread, and must give the same scores.

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <opencv2/imgproc.hpp>

#include "roomlab/shapes/chamfer.hpp"

namespace {

using namespace roomlab;
using namespace roomlab::shapes;

constexpr int kCanvas = 256;
constexpr int kFragments = 200;
constexpr int kRepeats = 5;
const ChamferOptions kPlainChamfer{.truncation = 15, .directions = 1, .points = 256, .stride = 1};

using Patterns = std::vector<std::vector<Edgel>>;
using Scores = std::vector<cv::Mat>;

Edges edges_of_clutter(Seed seed) {
  Random random(seed);
  cv::Mat3b picture(kCanvas, kCanvas, cv::Vec3b::all(255));
  for (int i = 0; i < 24; ++i) {
    const cv::Point centre{random.integer(20, 235), random.integer(20, 235)};
    const cv::Point half{random.integer(5, 50), random.integer(5, 50)};
    const cv::Scalar grey = cv::Scalar::all(random.integer(0, 220));
    if (i % 2 == 0) {
      cv::rectangle(picture, centre - half, centre + half, grey, cv::FILLED);
    } else {
      cv::ellipse(picture, centre, half, random.uniform(0, 180), 0, 360, grey, cv::FILLED);
    }
  }
  return find_edges(picture, {.size = kCanvas});
}

Scores with_roomlab(const Edges& edges, const Patterns& patterns, int reach) {
  const DistanceField field(edges, reach, kPlainChamfer);
  Scores scores;
  for (const std::vector<Edgel>& pattern : patterns) {
    cv::Mat1w sums = field.worst_sums();
    field.lower(field.offsets(pattern), sums);
    scores.push_back(sums);
  }
  return scores;
}

/// Each template is as small as its fragment, and is matched against no more margin than it needs.
Scores with_opencv(const Edges& edges, const Patterns& patterns, int reach) {
  cv::Mat1b blank(kCanvas + 2 * reach, kCanvas + 2 * reach, 255);
  for (const Edgel& point : edges.points) blank(point.y + reach, point.x + reach) = 0;
  cv::Mat1f distances;
  cv::distanceTransform(blank, distances, cv::DIST_L2, cv::DIST_MASK_PRECISE);
  const cv::Mat costs = cv::min(distances.mul(distances), kPlainChamfer.ceiling());
  Scores scores;
  for (const std::vector<Edgel>& pattern : patterns) {
    const Box box = bounds(pattern);
    const cv::Rect extent = cv::Rect2f(box.x, box.y, box.width, box.height);
    cv::Mat1f counts = cv::Mat1f::zeros(extent.size());
    for (const Edgel& point : pattern) ++counts(point.y - extent.y, point.x - extent.x);
    const cv::Rect searched = extent + cv::Point(reach, reach) + cv::Size(kCanvas - 1, kCanvas - 1);
    cv::matchTemplate(costs(searched), counts, scores.emplace_back(), cv::TM_CCORR);
  }
  return scores;
}

/// The least processor time of several runs, in microseconds a fragment.
double time_of(const auto& run) {
  std::array<double, kRepeats> times{};
  for (double& time : times) {
    const std::clock_t start = std::clock();
    run();
    time = 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / kFragments;
  }
  return std::ranges::min(times);
}

}  // namespace

int main() {
  cv::setNumThreads(0);
  const Edges edges = edges_of_clutter({1});
  Patterns patterns;
  int reach = 0;
  for (const Fragment& fragment : chain_fragments(edges_of_clutter({2}), kFragments, {}, {3})) {
    patterns.push_back(fragment.points);
    reach = std::max(reach, reach_of(fragment.points));
  }

  Scores ours;
  Scores theirs;
  const double our_time = time_of([&] { ours = with_roomlab(edges, patterns, reach); });
  const double their_time = time_of([&] { theirs = with_opencv(edges, patterns, reach); });
  double difference = 0;
  for (std::size_t i = 0; i < patterns.size(); ++i) {
    const auto points = static_cast<double>(patterns[i].size());
    difference = std::max(difference, cv::norm(cv::Mat1f(ours[i]), theirs[i], cv::NORM_INF) / points);
  }
  fmt::print("chamfer_us {:.1f}\nopencv_us {:.1f}\nlargest_difference {:.5f}\nchamfer_vs_opencv {:.1f}\n",
             our_time, their_time, difference, their_time / our_time);
  return patterns.size() == kFragments && difference < 0.001 ? EXIT_SUCCESS : EXIT_FAILURE;
}
