#include "roomlab/core/error.hpp"
#include "simulate/shots.hpp"

namespace roomlab::simulate {

void check_recipe(Recipe recipe, bool used) {
  Recipe defaults;
  OptionList given, usual;
  recipe.describe(given);
  defaults.describe(usual);
  const std::string source = to_label(given.find("simulate")->get());
  for (const Option& option : given.options()) {
    if (option.get() == usual.find(option.name)->get()) continue;
    if (!used) throw InputError("'{}' needs format = \"simulated\"", option.name);
    const std::string table = option.name.substr(0, option.name.find('.'));
    if (table != option.name && table != source)
      throw InputError("'{}' needs simulate = \"{}\"", option.name, table);
  }
  for (const SceneOptions& rooms : std::array<SceneOptions, 4>{recipe.views.rooms, recipe.sweeps.rooms,
                                                               recipe.web.rooms, recipe.tags.rooms})
    chosen_scenes(rooms);
}

Dataset simulate(const Recipe& recipe, Seed seed) {
  seed = recipe.combined_with(seed);
  switch (recipe.source) {
    case Recipe::Source::views:
      return simulate_views(recipe.views, seed).dataset;
    case Recipe::Source::sweeps:
      return simulate_sweeps(recipe.sweeps, seed).dataset;
    case Recipe::Source::walk:
      return simulate_walk(recipe.walk, seed).dataset;
    case Recipe::Source::web:
      return simulate_web(recipe.web, seed).dataset;
    case Recipe::Source::catalogue:
      return simulate_catalogue(recipe.catalogue, seed);
    case Recipe::Source::tags:
      break;
  }
  return simulate_tags(recipe.tags, seed);
}

}  // namespace roomlab::simulate
