// Given the reading, the frame and IO, the reference clauses are independent, except that they must
// pick different objects and that "between" joins them. An object that no phrase selects sums out to
// one. So the network needs no junction tree: a sum over pairs of objects does it.

#include <algorithm>
#include <numeric>

#include "grounding/network.hpp"
#include "grounding/vision.hpp"

namespace roomlab::grounding {
namespace {

using Eigen::ArrayXd;
using ByFrame = Eigen::Array<double, kFrames, Eigen::Dynamic>;
using RelationsByFrame = Eigen::Array<double, kFrames, kRelations>;

constexpr double kRelationPrior = 1.0 / int{kRelations};

/// A phrase, with its object's type and colour summed out.
struct PhraseFactors {
  Eigen::VectorXd looks;       ///< The likelihood of each type and colour.
  ArrayXd likeness;            ///< The expectation of that, for each object.
  ArrayXd fit;                 ///< The same, times Phrase::selection.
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

/// Sums out the reference clauses. Adds their marginals to `sums`, and returns those of IO and frame.
ByFrame sum_over_references(const BranchFactors& factors, Block relations, std::span<PhrasePosterior> sums) {
  const int clauses = factors.clauses();
  if (clauses == 0) return factors.intended;
  const int objects = factors.layout.objects;
  ByFrame mass = ByFrame::Zero(kFrames, objects);
  std::array<ByFrame, kMaxReferences> messages;
  std::array<RelationsByFrame, kMaxReferences> uses{RelationsByFrame::Zero(), RelationsByFrame::Zero()};

  for (int io = 0; io < objects; ++io) {
    if (factors.phrases[0].fit[io] == 0) continue;
    const PerFrame own = factors.intended.col(io);
    for (int c = 0; c < clauses; ++c) factors.clause_message(c, io, messages[c]);
    for (int c = 0; c < clauses; ++c) {
      const ByFrame& other = messages[clauses - 1 - c];
      const PerFrame other_total = other.rowwise().sum();
      for (int ro = 0; ro < objects; ++ro) {
        // The other clause may pick any object but this one.
        const PerFrame rest = clauses == 1 ? own : PerFrame(own * (other_total - other.col(ro)).max(0));
        const PerFrame joint = rest * messages[c].col(ro);
        if (c == 0) mass.col(io) += joint;
        sums[c].selected[ro] += joint.sum();
        const PerFrame fitted = rest * factors.phrases[1 + c].fit[ro];
        for (const auto [relation, grade] : factors.layout.link(io, ro))
          uses[c].col(relation) += grade * fitted;
      }
    }
    if (clauses == 1) continue;
    factors.for_each_between(io, [&](int first, int second, double likelihood) {
      mass.col(io) += own * likelihood;
      const double joint = own.sum() * likelihood;
      sums[0].selected[first] += joint;
      sums[1].selected[second] += joint;
      sums[0].values[relations.start + kBetween] += joint;
    });
  }

  for (int c = 0; c < clauses; ++c) {
    uses[c] *= factors.phrases[1 + c].relations;
    for (int relation = 0; relation < kRelations; ++relation) {
      for (int frame = 0; frame < kFrames; ++frame) {
        sums[c].values[relations.start + as_spoken(relation, frame)] += uses[c](frame, relation);
      }
    }
  }
  return mass;
}

void sum_over_places(const Network& network, const BranchFactors& factors, const Phrase& phrase,
                     const ByFrame& mass, ArrayXd& values) {
  auto across = values.segment<kZones>(network.meanings.across.start);
  auto along = values.segment<kZones>(network.meanings.along.start);
  for (int io = 0; io < network.layout.objects; ++io) {
    for (int frame = 0; frame < kFrames; ++frame) {
      across += as_array(network.layout.across(io, frame)) * (mass(frame, io) / factors.across(frame, io));
      along += as_array(network.layout.along(io, frame)) * (mass(frame, io) / factors.along(frame, io));
    }
  }
  across *= phrase.ratios.segment<kZones>(network.meanings.across.start);
  along *= phrase.ratios.segment<kZones>(network.meanings.along.start);
}

/// Passes a phrase's message back to the type and colour of each object that it may select.
void sum_over_looks(const Network& network, const PhraseFactors& phrase, PhrasePosterior& sum,
                    Eigen::MatrixXd& messages) {
  const Eigen::VectorXd share = sum.selected / phrase.likeness;
  messages.noalias() += phrase.looks * share.transpose();
  const Eigen::VectorXd looks = (network.beliefs * share).cwiseProduct(phrase.looks);
  const auto [type, colour] = std::pair(network.meanings.type, network.meanings.colour);
  sum.values.segment(type.start, type.size) = by_type_and_colour(looks, type.size).rowwise().sum();
  sum.values.segment(colour.start, colour.size) = by_type_and_colour(looks, type.size).colwise().sum();
}

/// P(IO = io, RO1, RO2), unnormalised. The last row and column stand for "no such clause".
Eigen::MatrixXd joint_table(std::span<const BranchFactors> branches, int io) {
  const int objects = branches.front().layout.objects;
  Eigen::MatrixXd table = Eigen::MatrixXd::Zero(objects + 1, objects + 1);
  std::array<ByFrame, kMaxReferences> messages;
  for (const BranchFactors& factors : branches) {
    const PerFrame own = factors.intended.col(io);
    for (int c = 0; c < factors.clauses(); ++c) factors.clause_message(c, io, messages[c]);
    messages[0].colwise() *= own;
    if (factors.clauses() == 0) {
      table(objects, objects) += own.sum();
    } else if (factors.clauses() == 1) {
      table.col(objects).head(objects) += messages[0].matrix().colwise().sum();
    } else {
      table.topLeftCorner(objects, objects) +=
          messages[0].matrix().transpose().lazyProduct(messages[1].matrix());
      factors.for_each_between(io, [&](int a, int b, double value) { table(a, b) += own.sum() * value; });
    }
  }
  table.diagonal().head(objects).setZero();
  return table;
}

}  // namespace

Posterior infer(const Network& network) {
  const int objects = network.layout.objects;
  Posterior posterior{.intended = ArrayXd::Zero(objects)};
  Eigen::MatrixXd messages = Eigen::MatrixXd::Zero(network.beliefs.rows(), objects);
  for (const Branch& branch : network.branches) {
    const BranchFactors factors(network, branch);
    std::vector<PhrasePosterior>& sums = posterior.branches.emplace_back(
        branch.phrases.size(),
        PhrasePosterior{ArrayXd::Zero(objects), ArrayXd::Zero(network.meanings.relation.end())});
    const ByFrame mass = sum_over_references(factors, network.meanings.relation, std::span(sums).subspan(1));
    sums[0].selected = mass.colwise().sum();
    sum_over_places(network, factors, branch.phrases[0], mass, sums[0].values);
    for (std::size_t p = 0; p < sums.size(); ++p)
      sum_over_looks(network, factors.phrases[p], sums[p], messages);
    posterior.intended += sums[0].selected;
    posterior.frames += mass.rowwise().sum();
  }

  posterior.evidence = posterior.intended.sum();
  posterior.intended /= posterior.evidence;
  posterior.frames /= posterior.evidence;
  ArrayXd unselected = ArrayXd::Ones(objects);
  for (std::vector<PhrasePosterior>& sums : posterior.branches) {
    for (PhrasePosterior& sum : sums) {
      unselected -= sum.selected /= posterior.evidence;
      sum.values /= posterior.evidence;
    }
  }
  posterior.beliefs = network.beliefs.array() *
                      ((messages.array() / posterior.evidence).rowwise() + unselected.max(0).transpose());
  return posterior;
}

Selection best_selection(const Network& network, const Posterior& posterior) {
  std::vector<BranchFactors> branches;
  branches.reserve(network.branches.size());
  for (const Branch& branch : network.branches) branches.emplace_back(network, branch);

  // A joint probability cannot exceed its IO's marginal, so most objects are never tried.
  Selection best;
  ArrayXd untried = posterior.intended;
  for (int io = 0; untried.maxCoeff(&io) > best.probability; untried[io] = 0) {
    Selection found{io};
    auto& [first, second] = found.references;
    found.probability = joint_table(branches, io).maxCoeff(&first, &second) / posterior.evidence;
    if (found.probability > best.probability) best = found;
  }
  std::ranges::replace(best.references, network.layout.objects, kNoObject);
  return best;
}

}  // namespace roomlab::grounding
