#include <algorithm>
#include <numeric>
#include <set>

#include "roomlab/core/error.hpp"
#include "roomlab/features/histograms.hpp"

namespace roomlab::features {
namespace {

std::vector<int> even_edges(int bins) {
  std::vector<int> edges(bins + 1);
  for (int i = 0; i <= bins; ++i) edges[i] = i * 256 / bins;
  return edges;
}

/// The bin edges of each of a channel's histograms.
std::vector<std::vector<int>> edges_of_histograms(Transform transform, const std::vector<int>& bin_counts) {
  if (transform == Transform::lbp) {
    std::vector<int> uniform(kUniformPatterns + 1);
    std::iota(uniform.begin(), uniform.end(), 0);
    uniform.push_back(256);
    return {even_edges(256), uniform};
  }
  std::vector<std::vector<int>> histograms;
  std::ranges::transform(bin_counts, std::back_inserter(histograms), even_edges);
  return histograms;
}

void add_channel(HistogramLayout& layout, Channel channel, const std::vector<int>& bin_counts) {
  const auto histograms = edges_of_histograms(channel.transform, bin_counts);
  std::set<int> all;
  for (const std::vector<int>& edges : histograms) all.insert(edges.begin(), edges.end());
  const auto number = static_cast<std::uint16_t>(layout.channels.size());
  layout.channels.push_back(channel);
  const std::vector<int>& fine = layout.edges.emplace_back(all.begin(), all.end());
  const auto place = [&](int edge) {
    return static_cast<std::uint16_t>(std::ranges::lower_bound(fine, edge) - fine.begin());
  };
  for (const std::vector<int>& edges : histograms) {
    layout.histograms.push_back({static_cast<int>(layout.bins.size()), static_cast<int>(edges.size()) - 1});
    for (std::size_t i = 1; i < edges.size(); ++i) {
      layout.bins.push_back({number, place(edges[i - 1]), place(edges[i])});
    }
  }
}

}  // namespace

void HistogramOptions::describe(OptionList& list) {
  list.choices("maps", maps, {{"grey", BaseMap::grey}, {"saliency", BaseMap::saliency}}, "The base maps.");
  list.choices("channels", channels,
               {{"base", Transform::base},
                {"gabor", Transform::gabor},
                {"gradient", Transform::gradient},
                {"lbp", Transform::lbp}},
               "The families of channels made from each base map.");
  list.add("bins", bins, "A histogram of each of these sizes is taken of every channel but the LBPs.")
      .within(2, 256);
  list.add("levels", levels, "Levels of the pyramid of patches: 1, 5 or 21 patches.").within(1, 3);
}

HistogramLayout::HistogramLayout(const HistogramOptions& options) {
  if (options.maps.empty() || options.channels.empty() || options.bins.empty()) {
    throw InputError("histograms.maps, histograms.channels and histograms.bins each need at least one value");
  }
  for (const BaseMap map : std::set(options.maps.begin(), options.maps.end())) {
    for (const Transform transform : std::set(options.channels.begin(), options.channels.end())) {
      const int variants = transform == Transform::base ? 1 : transform == Transform::gabor ? 4 : 2;
      for (int variant = 0; variant < variants; ++variant) {
        add_channel(*this, {map, transform, variant}, options.bins);
      }
    }
  }
  for (int side = 1; side < 1 << options.levels; side *= 2) {
    const float step = 1.0F / static_cast<float>(side);
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) patches.emplace_back(x * step, y * step, step, step);
    }
  }
  constexpr std::size_t kMostFeatures = 65536;
  if (size() > kMostFeatures) {
    throw InputError(
        "histograms.bins gives a window {} bins in all, and the limit is {}; use fewer or smaller "
        "histograms, or fewer levels",
        size(), kMostFeatures);
  }
}

}  // namespace roomlab::features
