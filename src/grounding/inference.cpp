// Given the reading, the frame and IO, the reference clauses are independent, except that they must
// pick different objects and that "between" joins them. An object that no phrase selects sums out to
// one. So the network needs no junction tree: a sum over pairs of objects does it.

#include "grounding/factors.hpp"
#include "grounding/vision.hpp"

namespace roomlab::grounding {
namespace {

using Eigen::ArrayXd;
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

}  // namespace roomlab::grounding
