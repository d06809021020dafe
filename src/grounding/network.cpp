#include "grounding/network.hpp"

#include "grounding/vision.hpp"

namespace roomlab::grounding {
namespace {

using Eigen::ArrayXd;

/// How much likelier a name is to be used of its bearer than of another object.
constexpr double kNameRatio = 1000;

/// Turns a phrase's summed word weights into likelihood ratios. By Bayes' rule these are
/// P(value | words) / P(value), so phrases and readings of any length are on one scale.
ArrayXd likelihood_ratios(const Model& model, const Meanings& meanings, const ArrayXd& base, ArrayXd scores) {
  for (int noun = meanings.superclasses.start; const std::vector<int>& types : model.superclasses) {
    for (const int type : types) scores[type] += scores[noun];
    ++noun;
  }
  ArrayXd ratios(base.size());
  for (const auto [start, size] : meanings.variables()) {
    auto ratio = ratios.segment(start, size);
    ratio = (scores.segment(start, size) - scores.segment(start, size).maxCoeff()).exp();
    ratio /= (ratio * base.segment(start, size)).sum();
  }
  return (1 - model.options.misheard) * ratios + model.options.misheard;
}

}  // namespace

Eigen::ArrayXXd word_meanings(const Model& model, const Features& features) {
  Eigen::ArrayXXd words = Eigen::ArrayXXd::Zero(model.lexicon.columns, std::ssize(features));
  for (int i = 0; i < words.cols(); ++i) {
    add_scores(model.lexicon, features[i], std::span(words.col(i).data(), words.rows()));
  }
  return words;
}

Eigen::ArrayXXd audibility(const Meanings& meanings) {
  Eigen::ArrayXXd heard = Eigen::ArrayXXd::Ones(meanings.superclasses.end(), kRoles);
  heard.middleRows(meanings.relation.start, kRelations).setZero();
  heard.col(kRelationWord) = 1 - heard.col(kRelationWord);
  heard.col(kNameWord).setZero();
  return heard;
}

ArrayXd base_rates(const Model& model) {
  ArrayXd base(Meanings(model).relation.end());
  base << as_array(model.type.frequency), as_array(model.colour.frequency),
      ArrayXd::Constant(2 * kZones, 1.0 / kZones), ArrayXd::Constant(kRelations, 1.0 / int{kRelations});
  return base;
}

Network assemble(const Model& model, const Scene& scene, Eigen::MatrixXd beliefs, const Sentence& sentence,
                 const Eigen::ArrayXXd& words, std::span<const Reading> readings) {
  Network network{Meanings(model), std::move(beliefs), lay_out(scene, model.reach),
                  softmax(as_array(model.frames))};
  const ArrayXd base = base_rates(model);
  const Eigen::ArrayXXd heard = audibility(network.meanings);
  for (const Reading& reading : readings) {
    const int phrases = model.options.relations ? 1 + reading.references() : 1;
    Eigen::ArrayXXd scores = words.rightCols<1>().replicate(1, phrases);
    Eigen::ArrayXXd names = Eigen::ArrayXXd::Ones(network.layout.objects, phrases);
    for (int i = 0; i < std::ssize(reading.tags); ++i) {
      const Tag tag = reading.tags[i];
      if (tag.phrase() >= phrases) continue;
      scores.col(tag.phrase()) += heard.col(tag.role) * words.col(i);
      if (sentence.named[i] != kNoObject) names(sentence.named[i], tag.phrase()) = kNameRatio;
    }
    Branch& branch = network.branches.emplace_back(Branch{reading.probability});
    for (int p = 0; p < phrases; ++p) {
      branch.phrases.push_back({likelihood_ratios(model, network.meanings, base, scores.col(p)),
                                names.col(p) / names.col(p).mean()});
    }
  }
  return network;
}

}  // namespace roomlab::grounding
