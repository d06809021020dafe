// From a frame's local descriptors to one vector.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "roomlab/core/error.hpp"
#include "roomlab/holistic/descriptors.hpp"

namespace roomlab::holistic {
namespace {

/// For each word, the number of its descriptors, and the sums of their deviations and squared deviations.
struct WordMoments {
  std::vector<float> counts;
  learn::Matrix first;
  learn::Matrix second;

  explicit WordMoments(const learn::Matrix& centres)
      : counts(centres.rows), first(centres.rows, centres.columns), second(first) {}

  void add(const learn::Matrix& points, const learn::Matrix& centres) {
    const std::vector<int> nearest = nearest_centres(points, centres);
    for (int i = 0; i < points.rows; ++i) {
      const int k = nearest[i];
      ++counts[k];
      for (int j = 0; j < points.columns; ++j) {
        const float deviation = points(i, j) - centres(k, j);
        first(k, j) += deviation;
        second(k, j) += deviation * deviation;
      }
    }
  }
};

/// Divides by the length to the given power.
void shorten(std::span<float> vector, float power) {
  double squares = 0;
  for (const float value : vector) squares += value * value;
  if (squares == 0) return;
  const auto factor = static_cast<float>(std::pow(squares, -power / 2));
  for (float& value : vector) value *= factor;
}

}  // namespace

std::vector<float> FisherVector::operator()(const View& view) const {
  // A tiled wall gives one word many times. Square roots, and shortening each word's part, damp such bursts.
  constexpr float kWordPower = 0.7F;
  const Clusters& words = vocabulary.words;
  const int size = words.centres.columns;
  const float least_variance = 0.05F / static_cast<float>(size);
  WordMoments moments(words.centres);
  for (const View& side : {view, mirrored(view)}) {
    moments.add(vocabulary.embed(local_descriptors(side, vocabulary.local)), words.centres);
  }

  learn::Matrix gradients(words.centres.rows, 2 * size);
  for (int k = 0; k < gradients.rows; ++k) {
    const float rarity = 1 / std::sqrt(words.shares[k] + 1e-4F);
    for (int j = 0; j < size; ++j) {
      const float variance = words.variances(k, j) + least_variance;
      gradients(k, j) = rarity * moments.first(k, j) / std::sqrt(variance);
      gradients(k, size + j) =
          rarity * (moments.second(k, j) / variance - moments.counts[k]) / std::numbers::sqrt2_v<float>;
    }
    for (float& value : gradients.row(k)) value = std::copysign(std::sqrt(std::abs(value)), value);
    shorten(gradients.row(k), kWordPower);
  }
  shorten(gradients.values, 1);
  return std::move(gradients.values);
}

std::vector<float> SpatialPyramid::operator()(const View& view) const {
  const LocalDescriptors descriptors = local_descriptors(view, vocabulary.local);
  const std::vector<int> words = nearest_centres(vocabulary.embed(descriptors), vocabulary.words.centres);
  std::vector<float> pyramid;
  for (int level = 0; level <= finest_level; ++level) {
    const int side = 1 << level;
    const float weight =
        std::ldexp(1.F, std::max(level, 1) - finest_level - 1) / static_cast<float>(words.size());
    learn::Matrix histograms(side * side, vocabulary.words.centres.rows);
    for (std::size_t i = 0; i < words.size(); ++i) {
      const cv::Point2f cell = descriptors.centres[i] * side;
      histograms(cvFloor(cell.y) * side + cvFloor(cell.x), words[i]) += weight;
    }
    pyramid.insert(pyramid.end(), histograms.values.begin(), histograms.values.end());
  }
  return pyramid;
}

ScoreTable describe_frames(const Dataset& frames, std::string_view name,
                           const std::function<std::vector<float>(const Frame&)>& descriptor,
                           const Progress& progress) {
  if (frames.size() == 0) return {};
  std::vector<std::string> items(frames.size());
  std::ranges::transform(frames.records, items.begin(), &Record::id);
  std::vector<std::string> columns(descriptor(frames.load(0)).size());
  constexpr std::size_t kMostNumbers = 1'000'000'000;
  if (items.size() * columns.size() > kMostNumbers) {
    throw InputError(
        "{} frames of {} features are more than the {} numbers that a table may hold; use fewer words",
        items.size(), columns.size(), kMostNumbers);
  }
  for (std::size_t j = 0; j < columns.size(); ++j) columns[j] = fmt::format("{}.{}", name, j);
  ScoreTable table(std::move(items), std::move(columns));
  parallel_for(
      frames.size(),
      [&](std::size_t i) { std::ranges::copy(descriptor(frames.load(i)), table.row(i).begin()); }, progress);
  return table;
}

}  // namespace roomlab::holistic
