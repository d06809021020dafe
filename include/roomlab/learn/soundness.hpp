#pragma once

// Checks of learned models that came from a file. See core/soundness.hpp.

#include "roomlab/core/soundness.hpp"
#include "roomlab/learn/classifier.hpp"

namespace roomlab::learn {

/// Whether it says that it has these rows and columns, and holds a finite number for each.
bool has_shape(const Matrix& matrix, std::ptrdiff_t rows, std::ptrdiff_t columns);

/// These throw InputError unless the model takes such inputs and gives a number for each class.
void check_calibration(const Calibration& calibration, std::size_t sources, std::size_t classes);
void check_classifier(const Classifier& classifier, std::span<const std::size_t> block_widths);

}  // namespace roomlab::learn
