#pragma once

// The visual sub-network of each object: hidden type and colour, seen through confusion matrices.

#include <Eigen/Core>
#include <span>

#include "roomlab/grounding/corpus.hpp"
#include "roomlab/grounding/model.hpp"

namespace roomlab::grounding {

/// What the recogniser said: classes by objects. A column sums to one, or is all zero.
struct Reports {
  Eigen::MatrixXd type;
  Eigen::MatrixXd colour;
};

/// Throws InputError for a class that the model does not have.
Reports read_reports(const Model& model, const Scene& scene);

/// P(type, colour | reports), with a column for each object, in the order of Model::pairing.
Eigen::MatrixXd believe(const Model& model, const Reports& reports);

/// One column of such beliefs as a table of types by colours.
inline auto by_type_and_colour(const auto& column, int types) {
  return column.reshaped(types, column.size() / types);
}

/// P(reported | true): reported classes by true classes.
Eigen::MatrixXd confusion_matrix(const Attribute& attribute);

Eigen::ArrayXd softmax(const Eigen::ArrayXd& logits);

inline Eigen::Map<const Eigen::ArrayXd> as_array(std::span<const double> values) {
  return {values.data(), std::ssize(values)};
}

/// A model with the corpus's classes and hierarchy, and nothing learned yet.
Model model_for(const Corpus& corpus, const Options& options);

/// Counts the confusion matrices and the prior on objects whose true class is known. With none, it
/// assumes a recogniser that is mostly right. Returns whether any truth was known.
bool measure_recogniser(std::span<const Dialogue* const> dialogues, Model& model);

}  // namespace roomlab::grounding
