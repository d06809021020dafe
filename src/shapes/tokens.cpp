#include "roomlab/shapes/tokens.hpp"

#include <algorithm>
#include <cmath>

namespace roomlab::shapes {
namespace {

constexpr float kLeastRelation = 0.002F;  ///< Keeps the logarithm finite. Kernels below it are not summed.

}  // namespace

float Compound::relation(int j, int k, cv::Point offset, float sigma, int own_group) const {
  const float sharpness = 1 / (2 * sigma * sigma);
  const float farthest = -std::log(kLeastRelation) / sharpness;
  float sum = 0;
  int count = 0;
  for (const Occurrence& seen : occurrences) {
    if (seen.group == own_group) continue;
    ++count;
    const cv::Point miss = offset - cv::Point(seen.x[k] - seen.x[j], seen.y[k] - seen.y[j]);
    const auto squared = static_cast<float>(miss.dot(miss));
    if (squared < farthest) sum += std::exp(-sharpness * squared);
  }
  return count > 0 ? sum / count : 0;
}

std::vector<int> Tokens::parts_of(int token) const {
  return token < classes() ? std::vector{token} : compounds[token - classes()].parts;
}

Compound::Occurrence Tokens::arrangement(std::span<const Hit> hits) const {
  const int across = transformations[hits[0].transformation].mirrored ? -1 : 1;
  Compound::Occurrence places;
  for (std::size_t j = 0; j < hits.size(); ++j) {
    places.x[j] = static_cast<std::int16_t>(across * (hits[j].x - hits[0].x));
    places.y[j] = static_cast<std::int16_t>(hits[j].y - hits[0].y);
  }
  return places;
}

CompoundMatch Tokens::match(const Compound& compound, const PictureMatch& picture, int group) const {
  const int parts = static_cast<int>(compound.parts.size());
  const int hits_each = static_cast<int>(ClassMatch{}.hits.size());
  const float weight = cost_per_nat * 2 / static_cast<float>(parts * (parts - 1));
  int choices = 1;
  for (int j = 0; j < parts; ++j) choices *= hits_each;

  CompoundMatch best;
  for (int choice = 0; choice < choices; ++choice) {
    std::array<Hit, kMostParts> hits{};
    float cost = 0;
    for (int j = 0, digits = choice; j < parts; ++j, digits /= hits_each) {
      hits[j] = picture.classes[compound.parts[j]].hits[digits % hits_each];
      cost += hits[j].cost == kNoMatch ? kNoMatch : static_cast<float>(hits[j].cost) / parts;
    }
    const Compound::Occurrence at = arrangement(std::span(hits).first(parts));
    for (int k = 1; k < parts; ++k) {
      for (int j = 0; j < k && cost < best.cost; ++j) {
        const float relation = compound.relation(j, k, {at.x[k] - at.x[j], at.y[k] - at.y[j]}, sigma, group);
        cost -= weight * std::log(std::max(relation, kLeastRelation));
      }
    }
    if (cost < best.cost) best = {static_cast<Cost>(cost), hits};
  }
  return best;
}

bool Tokens::has_parts(const Compound& compound, const PictureMatch& picture) const {
  return std::ranges::all_of(compound.parts,
                             [&](int part) { return picture.classes[part].hits[0].cost < thresholds[part]; });
}

Reading Tokens::read(const PictureMatch& picture, int group) const {
  Reading reading;
  reading.best.reserve(size());
  const auto add = [&](const Hit& hit, bool is_possible) {
    const int token = static_cast<int>(reading.best.size());
    if (is_possible && hit.cost < thresholds[token]) reading.present.push_back(token);
    reading.best.push_back(hit);
  };
  for (const ClassMatch& found : picture.classes) add(found.hits[0], true);
  for (const Compound& compound : compounds) {
    CompoundMatch found = match(compound, picture, group);
    found.hits[0].cost = found.cost;
    add(found.hits[0], has_parts(compound, picture));
  }
  return reading;
}

std::vector<int> Tokens::fuse(std::span<const int> present) const {
  std::vector<bool> is_fused(size());
  for (const int token : present) {
    if (token < classes()) continue;
    for (const int source : compounds[token - classes()].sources) is_fused[source] = true;
  }
  std::vector<int> kept;
  std::ranges::copy_if(present, std::back_inserter(kept), [&](int token) { return !is_fused[token]; });
  return kept;
}

}  // namespace roomlab::shapes
