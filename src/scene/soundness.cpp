// Whether a scene model that came from a file is safe to use.

#include "roomlab/core/soundness.hpp"
#include "roomlab/scene/inference.hpp"

namespace roomlab::scene {
namespace {

/// Whether it has this many rows, and `is_sound` holds for each.
bool has_rows(const auto& table, std::size_t rows, const auto& is_sound) {
  return table.size() == rows && std::ranges::all_of(table, is_sound);
}

auto numbers(std::size_t length) {
  return [length](const auto& row) { return has_length(row, length); };
}

bool is_prior_of(const ObjectPrior& prior, std::size_t objects) {
  const auto is_node = [&](const ObjectPrior::Node& node) {
    return all_below(std::array{node.object, std::max(node.parent, 0)}, objects) &&
           all_within(node.chance, 0, 1);
  };
  const auto is_entry = [&](const ObjectPrior::Entry& entry) { return (entry.objects >> objects).none(); };
  return has_rows(prior.tree, objects, is_node) && std::ranges::all_of(prior.table, is_entry);
}

}  // namespace

void Model::check() const {
  validate(options);
  const std::size_t scenes = priors.scenes.size();
  const std::size_t objects = priors.objects.size();
  const auto is_prior = [&](const ObjectPrior& prior) { return is_prior_of(prior, objects); };
  expect_sound(scenes > 0 && objects <= kMaxObjects && has_rows(priors.given_scene, scenes, is_prior) &&
                   (leaning.empty() || has_length(leaning, scenes)),
               "priors");

  const auto& [errors, responses, correction] = reliability;
  expect_sound(has_rows(errors.shows, objects, numbers(objects)) && has_length(errors.missed, objects),
               "error tables");

  const std::size_t levels = responses.thresholds.size() + 1;
  const auto has_levels = [&](const Responses::Levels& chances) {
    return has_rows(chances, levels, numbers(2));
  };
  const auto has_scenes = [&](const auto& by_scene) { return has_rows(by_scene, scenes, has_levels); };
  expect_sound(has_rows(responses.chances, objects, has_scenes), "detectors' responses");

  expect_sound(correction.slopes.empty() ||
                   (has_rows(correction.slopes, objects, numbers(scenes)) &&
                    has_length(correction.usual, objects) && has_length(correction.biases, scenes)),
               "corrections");
}

}  // namespace roomlab::scene
