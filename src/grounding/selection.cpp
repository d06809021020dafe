// Eq. 1: the joint maximum over the intended object and its references.

#include <algorithm>

#include "grounding/factors.hpp"

namespace roomlab::grounding {
namespace {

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

Selection best_selection(const Network& network, const Posterior& posterior) {
  std::vector<BranchFactors> branches;
  branches.reserve(network.branches.size());
  for (const Branch& branch : network.branches) branches.emplace_back(network, branch);

  // A joint probability cannot exceed its IO's marginal, so most objects are never tried.
  Selection best;
  Eigen::ArrayXd untried = posterior.intended;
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
