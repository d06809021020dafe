// The paper grows regions from random seeds. Its criteria are symmetric, so any order of seeds gives
// the connected components of the links, and one sweep over runs of linked pixels finds those.

#include <cstdint>
#include <vector>

#include "geometry/segmenter.hpp"
#include "roomlab/core/disjoint_sets.hpp"

namespace roomlab::geometry {
namespace {

/// Appends a row's runs, and notes the run of each pixel. Noise makes branches here unpredictable.
void find_runs(const cv::Mat1b& links, int v, std::vector<Run>& runs, std::vector<int>& run_of) {
  const std::uint8_t* row = links[v];
  int count = static_cast<int>(runs.size());
  int ended = count;
  runs.resize(count + links.cols + 1, {.row = v});
  for (int u = 0, columns = links.cols; u < columns; ++u) {
    runs[count].begin = u;
    runs[ended].end = u + 1;
    count += static_cast<int>((row[u] & (kPlanar | kLeft)) == kPlanar);
    ended += row[u] & kPlanar & ~(row[u + 1] / kLeft);
    run_of[u] = count - 1;
  }
  runs.resize(count);
}

/// Keeps the links to the row above that do not merely repeat a path through a neighbour.
void find_new_links(const std::uint8_t* row, const std::uint8_t* above, std::vector<std::uint8_t>& fresh) {
  const auto bit = [](std::uint8_t links, Link link) -> std::uint8_t { return (links / link) & 1; };
  std::uint8_t* out = fresh.data();
  for (int u = 0, columns = static_cast<int>(fresh.size()); u < columns; ++u) {
    const std::uint8_t via_left = bit(row[u], kLeft) & bit(row[u - 1], kUp);
    const std::uint8_t via_right = bit(row[u + 1], kLeft) & bit(row[u + 1], kUp);
    const std::uint8_t up = bit(row[u], kUp);
    out[u] = row[u] & ~(kPlanar | kLeft | (via_left & bit(above[u], kLeft)) * kUp |
                        (via_left | (up & bit(above[u], kLeft))) * kUpLeft |
                        (via_right | (up & bit(above[u + 1], kLeft))) * kUpRight);
  }
}

std::vector<Region> gather_regions(const std::vector<Run>& runs, DisjointSets& sets, int min_pixels) {
  const int count = static_cast<int>(runs.size());
  std::vector<int> pixels(count);
  for (int i = 0; i < count; ++i) pixels[sets.find(i)] += runs[i].end - runs[i].begin;
  std::vector<Region> regions;
  std::vector<int> region_of(count);
  for (int i = 0; i < count; ++i) {
    const int root = sets.find(i);
    if (pixels[root] < min_pixels) continue;
    if (root == i) {
      region_of[i] = static_cast<int>(regions.size());
      regions.emplace_back();
    }
    regions[region_of[root]].push_back(runs[i]);
  }
  return regions;
}

}  // namespace

std::vector<Region> grow_regions(const cv::Mat1b& links, int min_pixels) {
  std::vector<Run> runs;
  DisjointSets sets;
  std::vector<int> run_of(links.cols);
  std::vector<int> run_above(links.cols);
  std::vector<std::uint8_t> fresh(links.cols);
  std::vector<int> joints(links.cols);
  for (int v = 0; v < links.rows; ++v) {
    run_of.swap(run_above);
    find_runs(links, v, runs, run_of);
    sets.extend(static_cast<int>(runs.size()));
    find_new_links(links[v], links[v] - links.step, fresh);
    int count = 0;
    for (int u = 0, columns = links.cols; u < columns; ++u) {
      joints[count] = u;
      count += static_cast<int>(fresh[u] != 0);
    }
    for (int i = 0; i < count; ++i) {
      const int u = joints[i];
      if ((fresh[u] & kUpLeft) != 0) sets.unite(run_of[u], run_above[u - 1]);
      if ((fresh[u] & kUp) != 0) sets.unite(run_of[u], run_above[u]);
      if ((fresh[u] & kUpRight) != 0) sets.unite(run_of[u], run_above[u + 1]);
    }
  }
  return gather_regions(runs, sets, min_pixels);
}

}  // namespace roomlab::geometry
