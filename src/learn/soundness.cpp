#include "roomlab/learn/soundness.hpp"

#include <numeric>

namespace roomlab::learn {
namespace {

using Widths = std::span<const std::size_t>;

int total_width(Widths widths) { return static_cast<int>(std::reduce(widths.begin(), widths.end())); }

bool fits(const Svm& svm, Widths widths, int classes) {
  const int support = svm.coefficients.rows;
  const auto term_fits = [&](const Svm::Term& term, int width) {
    return has_shape(term.vectors, width, term.kernel == Kernel::linear ? classes : support);
  };
  return has_shape(svm.coefficients, support, classes) && has_length(svm.biases, classes) &&
         std::ranges::equal(svm.terms, widths, term_fits);
}

bool fits(const Network& network, Widths widths, int classes) {
  const int units = network.hidden_weights.columns;
  return has_shape(network.hidden_weights, total_width(widths), units) &&
         has_length(network.hidden_biases, units) && has_shape(network.output_weights, units, classes) &&
         has_length(network.output_biases, classes);
}

bool fits(const Mixtures& mixtures, Widths widths, int classes) {
  const int width = total_width(widths);
  const auto component_fits = [&](const Mixtures::Component& component) {
    return has_length(component.mean, width) &&
           has_shape(component.whitening, component.whitening.rows == 1 ? 1 : width, width);
  };
  const auto mixture_fits = [&](const auto& mixture) { return std::ranges::all_of(mixture, component_fits); };
  return std::ssize(mixtures.classes) == classes && std::ranges::all_of(mixtures.classes, mixture_fits);
}

}  // namespace

bool has_shape(const Matrix& matrix, std::ptrdiff_t rows, std::ptrdiff_t columns) {
  return matrix.rows == rows && matrix.columns == columns && rows >= 0 && columns >= 0 &&
         has_length(matrix.values, rows * columns);
}

void check_calibration(const Calibration& calibration, std::size_t sources, std::size_t classes) {
  expect_sound(sources > 0 && classes > 0 && has_length(calibration.weights, sources) &&
                   has_length(calibration.biases, classes),
               "calibration weights");
}

void check_classifier(const Classifier& classifier, Widths block_widths) {
  const auto scales = [](const Scaler& scaler, std::size_t width) {
    return has_length(scaler.offsets, width) && has_length(scaler.factors, width);
  };
  if (block_widths.empty() || !std::ranges::equal(classifier.scalers, block_widths, scales)) {
    throw InputError("a classifier was trained on other features than its descriptors give");
  }
  const int classes = static_cast<int>(classifier.classes.size());
  expect_sound(
      std::visit([&](const auto& model) { return fits(model, block_widths, classes); }, classifier.model),
      "classifier's weights");
  check_calibration(classifier.calibration, 1, classes);
}

}  // namespace roomlab::learn
