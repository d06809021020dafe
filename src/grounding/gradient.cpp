// The network is a product of factors, so the derivative of log P(answers) by the logarithm of any
// factor is the posterior of that factor's value given the answers, less its posterior without them.
// Two calls of infer() thus give every derivative.

#include <cmath>

#include "grounding/learning.hpp"

namespace roomlab::grounding {
namespace {

using Eigen::ArrayXd;
using Eigen::MatrixXd;

/// The chance that a listed landmark is not the object that its clause describes.
constexpr double kStrayLandmark = 0.1;

void observe_answers(const Utterance& utterance, Network& network) {
  const int objects = network.layout.objects;
  for (Branch& branch : network.branches) {
    branch.phrases[0].selection *= Eigen::VectorXd::Unit(objects, utterance.target).array();
    for (std::size_t c = 0; c < utterance.landmarks.size(); ++c) {
      if (c + 1 < branch.phrases.size()) {
        branch.phrases[c + 1].selection *=
            (1 - kStrayLandmark) * Eigen::VectorXd::Unit(objects, utterance.landmarks[c]).array() +
            kStrayLandmark / objects;
      } else {
        branch.prior /= objects;
      }
    }
  }
}

/// From the logarithms of a phrase's ratios back to its summed word weights.
ArrayXd through_ratios(const Model& model, const Meanings& meanings, const ArrayXd& base,
                       const ArrayXd& ratios, const ArrayXd& slope) {
  const ArrayXd heard = ratios - model.options.misheard;
  const ArrayXd direct = slope * heard / ratios;
  const ArrayXd probability = heard * base / (1 - model.options.misheard);
  ArrayXd result = ArrayXd::Zero(meanings.superclasses.end());
  for (const auto [start, size] : meanings.variables()) {
    result.segment(start, size) =
        direct.segment(start, size) - probability.segment(start, size) * direct.segment(start, size).sum();
  }
  for (int noun = meanings.superclasses.start; const std::vector<int>& types : model.superclasses) {
    for (const int type : types) result[noun] += result[type];
    ++noun;
  }
  return result;
}

/// From the logarithm of each object's likelihood of each class back to the confusion logits.
ArrayXd through_confusion(const Attribute& attribute, const MatrixXd& reports, const MatrixXd& slope) {
  const MatrixXd confusion = confusion_matrix(attribute);
  const MatrixXd likelihoods = confusion.transpose().lazyProduct(reports);
  const MatrixXd scaled = (likelihoods.array() > 0).select(slope.cwiseQuotient(likelihoods), 0);
  const MatrixXd direct = confusion.cwiseProduct(reports.lazyProduct(scaled.transpose()));
  return (direct - confusion * direct.colwise().sum().asDiagonal()).reshaped();
}

}  // namespace

Gradient find_gradient(const Model& model, const Example& example, const Eigen::ArrayXXd& words,
                       std::span<const Reading> readings) {
  Network network =
      assemble(model, *example.scene, believe(model, example.reports), example.sentence, words, readings);
  const Posterior blind = infer(network);
  observe_answers(*example.utterance, network);
  const Posterior informed = infer(network);

  Gradient gradient{.log_likelihood = std::log(informed.evidence / blind.evidence),
                    .words = Eigen::ArrayXXd::Zero(words.rows(), words.cols()),
                    .frames = informed.frames - blind.frames};
  const ArrayXd base = base_rates(model);
  const Eigen::ArrayXXd heard = audibility(network.meanings);
  for (std::size_t r = 0; r < readings.size(); ++r) {
    for (int p = 0; p < std::ssize(network.branches[r].phrases); ++p) {
      const ArrayXd slope =
          through_ratios(model, network.meanings, base, network.branches[r].phrases[p].ratios,
                         informed.branches[r][p].values - blind.branches[r][p].values);
      gradient.words.rightCols<1>() += slope;
      for (int i = 0; const Tag tag : readings[r].tags) {
        if (tag.phrase() == p) gradient.words.col(i) += heard.col(tag.role) * slope;
        ++i;
      }
    }
  }

  const MatrixXd looks = informed.beliefs - blind.beliefs;
  MatrixXd types(model.type.size(), looks.cols());
  MatrixXd colours(model.colour.size(), looks.cols());
  for (int object = 0; object < looks.cols(); ++object) {
    const MatrixXd table = by_type_and_colour(looks.col(object), model.type.size());
    types.col(object) = table.rowwise().sum();
    colours.col(object) = table.colwise().sum();
  }
  gradient.pairing = looks.rowwise().sum();
  gradient.type_confusion = through_confusion(model.type, example.reports.type, types);
  gradient.colour_confusion = through_confusion(model.colour, example.reports.colour, colours);
  return gradient;
}

}  // namespace roomlab::grounding
