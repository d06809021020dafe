// Where a word is, with no box ever given. In a picture whose caption names nothing else, the word's
// object is taken to be the whole drawing. Each token learns there where the object lies from it.

#include <algorithm>
#include <limits>

#include "shapes/training.hpp"

namespace roomlab::shapes {
namespace {

constexpr int kVotersPerWord = 200;
constexpr float kAgreeingOverlap = 0.5F;

struct Vote {
  Box box;
  float weight;
};

Box scaled_about_origin(Box box, float scale, bool mirrored) {
  if (mirrored) box.x = -box.right();
  return {box.x * scale, box.y * scale, box.width * scale, box.height * scale};
}

Box moved_by(const Box& box, float x, float y) { return {box.x + x, box.y + y, box.width, box.height}; }

/// The mean of the votes around the one that overlaps the others most, and the weight of that overlap.
Vote consensus(std::span<const Vote> votes) {
  Vote best{{}, 0};
  for (const Vote& vote : votes) {
    float support = 0;
    for (const Vote& other : votes) {
      const float overlap = iou(vote.box, other.box);
      support += other.weight * overlap * overlap;
    }
    if (support > best.weight) best = {vote.box, support};
  }
  cv::Vec4f sum;
  float total = 0;
  for (const auto& [box, weight] : votes) {
    if (iou(box, best.box) < kAgreeingOverlap) continue;
    sum += weight * cv::Vec4f(box.x, box.y, box.width, box.height);
    total += weight;
  }
  if (total > 0) best.box = {sum[0] / total, sum[1] / total, sum[2] / total, sum[3] / total};
  return best;
}

/// The pictures of the word whose captions name the fewest other things.
std::vector<int> plainest_pictures(const Bitext& bitext, int word) {
  std::vector<int> plainest;
  std::size_t fewest = std::numeric_limits<std::size_t>::max();
  for (int i = 0; i < std::ssize(bitext); ++i) {
    const std::size_t named = bitext.examples()[i].words.size();
    if (!bitext.has(i, word) || named > fewest) continue;
    if (named < std::exchange(fewest, named)) plainest.clear();
    plainest.push_back(i);
  }
  return plainest;
}

}  // namespace

std::vector<std::vector<Voter>> learn_voters(const Tokens& tokens, const Bitext& bitext,
                                             std::span<const Reading> readings) {
  const cv::Mat1d associations = bitext.associations(readings, tokens.size());
  return parallel_map(bitext.words(), [&](std::size_t w) {
    const int word = static_cast<int>(w);
    const std::vector<int> plainest = plainest_pictures(bitext, word);
    std::vector<Voter> voters;
    for (const int token : largest_of({associations[word], tokens.thresholds.size()}, kVotersPerWord)) {
      std::vector<Vote> seen;
      for (const int i : plainest) {
        if (!std::ranges::binary_search(readings[i].present, token)) continue;
        const Hit& hit = readings[i].best[token];
        const Transformation& how = tokens.transformations[hit.transformation];
        const Box from_hit = moved_by(bitext.examples()[i].picture->drawing, -hit.x, -hit.y);
        seen.push_back({scaled_about_origin(from_hit, 1 / how.scale, how.mirrored), 1});
      }
      if (seen.empty()) continue;
      // A token that turns up all over its object says little about where that is.
      const auto [object, support] = consensus(seen);
      const float steadiness = support / static_cast<float>(seen.size() + 1);
      voters.push_back({token, object, static_cast<float>(associations(word, token)) * steadiness});
    }
    std::ranges::stable_sort(voters, std::greater{}, &Voter::weight);
    return voters;
  });
}

Box locate_word(std::span<const Voter> voters, const Tokens& tokens, const PictureMatch& picture,
                const Reading& reading) {
  std::vector<Vote> votes;
  for (const Voter& voter : voters) {
    if (!std::ranges::binary_search(reading.present, voter.token)) continue;
    const Hit& hit = reading.best[voter.token];
    const Transformation& how = tokens.transformations[hit.transformation];
    votes.push_back(
        {moved_by(scaled_about_origin(voter.object, how.scale, how.mirrored), hit.x, hit.y), voter.weight});
  }
  return votes.empty() ? picture.drawing : consensus(votes).box;
}

}  // namespace roomlab::shapes
