#include "detect/suppression.hpp"

#include <algorithm>
#include <cmath>

namespace roomlab::detect {
namespace {

Candidate vote_on(const Candidate& winner, const std::vector<Candidate>& voters) {
  constexpr float kAgreement = 0.55F;
  Box total;
  float weights = 0;
  for (const Candidate& voter : voters) {
    if (iou(voter.box, winner.box) < kAgreement) continue;
    const float weight = std::exp(0.5F * std::min(voter.score - winner.score, 0.0F));
    total = {total.x + weight * voter.box.x, total.y + weight * voter.box.y,
             total.width + weight * voter.box.width, total.height + weight * voter.box.height};
    weights += weight;
  }
  return {{total.x / weights, total.y / weights, total.width / weights, total.height / weights},
          winner.score + std::log(weights),
          winner.prior};
}

}  // namespace

void keep_best(std::vector<Candidate>& candidates, std::size_t count) {
  if (candidates.size() > count) {
    std::vector<float> scores(candidates.size());
    std::ranges::transform(candidates, scores.begin(), &Candidate::score);
    std::ranges::nth_element(scores, scores.begin() + count, std::greater{});
    std::erase_if(candidates,
                  [least = scores[count]](const Candidate& other) { return other.score < least; });
  }
  std::ranges::stable_sort(candidates, std::greater{}, &Candidate::score);
  candidates.resize(std::min(count, candidates.size()));
}

std::vector<Candidate> suppress(std::vector<Candidate> candidates, float overlap, std::size_t count,
                                bool voting) {
  keep_best(candidates, candidates.size());
  std::vector<Candidate> kept;
  for (const Candidate& candidate : candidates) {
    if (kept.size() == count) break;
    const auto hides = [&](const Candidate& better) { return iou(better.box, candidate.box) > overlap; };
    if (std::ranges::none_of(kept, hides))
      kept.push_back(voting ? vote_on(candidate, candidates) : candidate);
  }
  keep_best(kept, count);
  return kept;
}

}  // namespace roomlab::detect
