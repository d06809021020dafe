// Principal components and k-means.

#include <algorithm>
#include <cmath>
#include <limits>

#include "roomlab/holistic/vocabulary.hpp"

namespace roomlab::holistic {
namespace {

using learn::Matrix;

/// Each centre is a point, drawn by its squared distance from the centres so far. A few points a centre
/// are enough to draw from.
Matrix spread_seeds(const Matrix& points, int count, Seed seed) {
  constexpr int kCandidatesEach = 10;
  Random random(seed);
  std::vector<int> candidates(static_cast<std::size_t>(kCandidatesEach) * count);
  for (int& candidate : candidates) candidate = static_cast<int>(random.index(points.rows));
  const Matrix columns = transposed(select_rows(points, candidates));
  std::vector<double> distances(candidates.size(), std::numeric_limits<float>::max());
  std::vector<int> chosen;
  while (std::ssize(chosen) < count) {
    chosen.push_back(candidates[random.weighted(distances)]);
    const Matrix to_new =
        compare(Matrix(points.row(chosen.back())), columns, learn::Comparison::squared_difference);
    for (std::size_t i = 0; i < distances.size(); ++i) {
      distances[i] = std::min(distances[i], to_new.values[i] + std::numeric_limits<double>::min());
    }
  }
  return select_rows(points, chosen);
}

/// A cluster that has lost all its points keeps its centre.
Clusters recentred(const Matrix& points, Matrix centres) {
  const std::vector<int> nearest = nearest_centres(points, centres);
  Clusters clusters{.variances = Matrix(centres.rows, centres.columns),
                    .shares = std::vector<float>(centres.rows)};
  Matrix shifts(centres.rows, centres.columns);
  for (int i = 0; i < points.rows; ++i) {
    const int k = nearest[i];
    ++clusters.shares[k];
    for (int j = 0; j < points.columns; ++j) {
      const float deviation = points(i, j) - centres(k, j);
      shifts(k, j) += deviation;
      clusters.variances(k, j) += deviation * deviation;
    }
  }
  for (int k = 0; k < centres.rows; ++k) {
    const float members = std::max(clusters.shares[k], 1.F);
    for (int j = 0; j < points.columns; ++j) {
      const float shift = shifts(k, j) / members;
      centres(k, j) += shift;
      clusters.variances(k, j) = std::max(clusters.variances(k, j) / members - shift * shift, 0.F);
    }
    clusters.shares[k] /= static_cast<float>(points.rows);
  }
  clusters.centres = std::move(centres);
  return clusters;
}

}  // namespace

Matrix Projection::apply(const Matrix& points) const {
  Matrix projected = multiply(points, axes);
  add_to_rows(projected, offsets);
  return projected;
}

Projection principal_components(const Matrix& points, int count, float whitening) {
  constexpr float kLeastVariance = 1e-7F;
  std::vector<float> to_centre = column_means(points);
  for (float& mean : to_centre) mean = -mean;
  Matrix centred = points;
  add_to_rows(centred, to_centre);
  Matrix scatter = multiply(transposed(centred), centred);
  cv::Mat1f variances;
  cv::Mat1f directions;
  cv::eigen(cv::Mat1f(scatter.rows, scatter.columns, scatter.values.data()) / points.rows, variances,
            directions);
  variances = cv::max(variances, kLeastVariance);

  Projection projection{Matrix(points.columns, std::min(count, points.columns))};
  float total = 0;
  for (int k = 0; k < projection.axes.columns; ++k) total += std::pow(variances(k), 1 - whitening);
  for (int k = 0; k < projection.axes.columns; ++k) {
    const float factor = 1 / std::sqrt(std::pow(variances(k), whitening) * total);
    for (int j = 0; j < points.columns; ++j) projection.axes(j, k) = factor * directions(k, j);
  }
  projection.offsets = multiply(Matrix(to_centre), projection.axes).values;
  return projection;
}

Clusters k_means(const Matrix& points, int count, Seed seed) {
  constexpr int kIterations = 12;
  Clusters clusters{spread_seeds(points, count, seed)};
  for (int iteration = 0; iteration < kIterations; ++iteration)
    clusters = recentred(points, clusters.centres);
  return clusters;
}

}  // namespace roomlab::holistic
