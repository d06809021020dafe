#include <cmath>

#include "grounding/learning.hpp"

namespace roomlab::grounding {
namespace {

using Eigen::ArrayXd;

constexpr double kVisionRate = 3;
constexpr double kFrameRate = 0.3;

/// Dual averaging with AdaGrad's steps and a group lasso. A group is what one cue says of one variable,
/// and stays zero until its summed slope passes Options::sparsity. "Red" so learns a colour, and
/// not the places where red things happened to lie.
class LexiconLearner {
 public:
  explicit LexiconLearner(Model& model)
      : lexicon_(model.lexicon),
        options_(model.options),
        sums_(Eigen::ArrayXXd::Zero(lexicon_.columns, std::ssize(lexicon_.rows))) {
    const Meanings meanings(model);
    for (const Block variable : meanings.variables()) groups_.push_back(variable);
    groups_.push_back(meanings.superclasses);
    squares_.setOnes(std::ssize(groups_), sums_.cols());
  }

  void step(const Features& features, const Eigen::ArrayXXd& slopes) {
    for (int i = 0; i < slopes.cols(); ++i) {
      for (int g = 0; g < std::ssize(groups_); ++g) {
        const auto [start, size] = groups_[g];
        const auto slope = slopes.col(i).segment(start, size);
        const double steepness = slope.square().sum();
        if (steepness < 1e-8) continue;
        for (const auto [row, value] : features[i]) {
          auto sum = sums_.col(row).segment(start, size);
          sum += value * slope;
          squares_(g, row) += value * value * steepness;
          const double root = std::sqrt(squares_(g, row));
          const double kept = std::max(0.0, 1 - options_.sparsity * root / (sum.matrix().norm() + 1e-12));
          ArrayXd::Map(&lexicon_.values[row * lexicon_.columns + start], size) =
              options_.rate * kept / root * sum;
        }
      }
    }
  }

 private:
  Weights& lexicon_;
  const Options& options_;
  std::vector<Block> groups_;
  Eigen::ArrayXXd sums_;
  Eigen::ArrayXXd squares_;
};

/// AdaGrad on a few logits.
struct DenseLearner {
  std::span<double> logits;
  double rate;
  ArrayXd squares = ArrayXd::Ones(std::ssize(logits));

  void step(const ArrayXd& slope) {
    squares += slope.square();
    ArrayXd::Map(logits.data(), slope.size()) += rate * slope / squares.sqrt();
  }
};

}  // namespace

void learn_meanings(std::span<const Example> examples, bool fit_vision, Model& model, Seed seed) {
  const Options& options = model.options;
  std::vector<Cues> cues;
  for (const Example& example : examples)
    cues.push_back(meaning_cues(example.sentence.words, options.subwords));
  model.lexicon = blank_weights(cues, Meanings(model).superclasses.end());
  std::vector<Features> features;
  std::vector<std::vector<Reading>> readings;
  for (std::size_t e = 0; e < examples.size(); ++e) {
    features.push_back(look_up(model.lexicon, cues[e]));
    readings.push_back(parse(model, examples[e].sentence.words));
  }

  // Directions and frames could trade places; starting with the speaker by the camera settles which is which.
  model.frames = {3, 0, 0, 0};
  LexiconLearner lexicon(model);
  DenseLearner frames{model.frames, kFrameRate};
  DenseLearner pairing{model.pairing, kVisionRate};
  DenseLearner types{model.type.confusion, kVisionRate};
  DenseLearner colours{model.colour.confusion, kVisionRate};
  Random random(seed);
  for (int epoch = 0; epoch < options.epochs; ++epoch) {
    for (const int e : shuffled_order(examples.size(), random)) {
      Features kept = features[e];
      for (std::vector<Feature>& word : std::span(kept).first(kept.size() - 1)) {
        if (random.chance(options.dropout)) word.clear();
      }
      const Gradient gradient = find_gradient(model, examples[e], word_meanings(model, kept), readings[e]);
      lexicon.step(kept, gradient.words);
      frames.step(gradient.frames);
      if (!fit_vision) continue;
      pairing.step(gradient.pairing);
      types.step(gradient.type_confusion);
      colours.step(gradient.colour_confusion);
    }
  }
}

}  // namespace roomlab::grounding
