#pragma once

// The network's factors under one reading, as both the marginals and Eq. 1 need them.

#include <numeric>

#include "grounding/network.hpp"

namespace roomlab::grounding {

using ByFrame = Eigen::Array<double, kFrames, Eigen::Dynamic>;
using RelationsByFrame = Eigen::Array<double, kFrames, kRelations>;

inline constexpr double kRelationPrior = 1.0 / int{kRelations};

/// A phrase, with its object's type and colour summed out.
struct PhraseFactors {
  Eigen::VectorXd looks;       ///< The likelihood of each type and colour.
  Eigen::ArrayXd likeness;     ///< The expectation of that, for each object.
  Eigen::ArrayXd fit;          ///< The same, times Phrase::selection.
  RelationsByFrame relations;  ///< Prior times likelihood, for each relation that the camera sees.

  PhraseFactors(const Network& network, const Phrase& phrase) {
    const Meanings& meanings = network.meanings;
    const auto ratios = [&](Block block) { return phrase.ratios.segment(block.start, block.size).matrix(); };
    looks = (ratios(meanings.type) * ratios(meanings.colour).transpose()).reshaped();
    likeness = network.beliefs.transpose() * looks;
    fit = likeness * phrase.selection;
    for (int relation = 0; relation < kRelations; ++relation) {
      for (int frame = 0; frame < kFrames; ++frame) {
        relations(frame, relation) = kRelationPrior * ratios(meanings.relation)[as_spoken(relation, frame)];
      }
    }
  }
};

/// All factors under one reading.
struct BranchFactors {
  const Layout& layout;
  std::vector<PhraseFactors> phrases;
  ByFrame across;  ///< The likelihood of the place words, for each object.
  ByFrame along;
  ByFrame intended;  ///< Everything but the reference clauses, for each IO.

  BranchFactors(const Network& network, const Branch& branch)
      : layout(network.layout), across(kFrames, layout.objects), along(kFrames, layout.objects) {
    for (const Phrase& phrase : branch.phrases) phrases.emplace_back(network, phrase);
    const auto expected = [&](const Zones& zones, Block block) {
      return std::inner_product(zones.begin(), zones.end(), &branch.phrases[0].ratios[block.start], 0.0);
    };
    for (int object = 0; object < layout.objects; ++object) {
      for (int frame = 0; frame < kFrames; ++frame) {
        across(frame, object) = expected(layout.across(object, frame), network.meanings.across);
        along(frame, object) = expected(layout.along(object, frame), network.meanings.along);
      }
    }
    intended = (across * along).colwise() * (branch.prior * network.frames);
    intended.rowwise() *= phrases[0].fit.transpose();
  }

  int clauses() const { return static_cast<int>(phrases.size()) - 1; }

  /// The likelihood of a clause for each RO, with the relation summed out.
  void clause_message(int clause, int io, ByFrame& message) const {
    const PhraseFactors& phrase = phrases[1 + clause];
    message.resize(kFrames, layout.objects);
    for (int ro = 0; ro < layout.objects; ++ro) {
      PerFrame sum = PerFrame::Zero();
      for (const auto [relation, grade] : layout.link(io, ro)) sum += grade * phrase.relations.col(relation);
      message.col(ro) = phrase.fit[ro] * sum;
    }
  }

  /// Calls visit(RO1, RO2, likelihood) for each way in which the first clause can mean "between". The
  /// second then has no relation of its own.
  void for_each_between(int io, const auto& visit) const {
    const double said = phrases[1].relations(0, kBetween);
    for (const auto [a, b, grade] : layout.flanks[io]) {
      visit(a, b, said * grade * phrases[1].fit[a] * phrases[2].fit[b]);
      visit(b, a, said * grade * phrases[1].fit[b] * phrases[2].fit[a]);
    }
  }
};

}  // namespace roomlab::grounding
