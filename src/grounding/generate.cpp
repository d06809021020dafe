#include "roomlab/grounding/generate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grounding/kit.hpp"

namespace roomlab::grounding {
namespace {

/// The share of a recogniser's errors that give a similar class.
constexpr double kNearMisses = 0.6;

std::string wrong_type(const KitPart& part, Random& random) {
  const bool similar = random.chance(kNearMisses);
  std::vector<std::string> types;
  for (const KitPart& other : kit_parts()) {
    if (&other != &part && !other.family.empty() && (other.family == part.family) == similar) {
      types.push_back(other.type);
    }
  }
  return pick(types, random);
}

/// Similar colours stand side by side in the kit's list.
std::string wrong_colour(const std::string& colour, Random& random) {
  const std::vector<std::string>& colours = kit_colours();
  const int count = static_cast<int>(colours.size());
  const int step = !random.chance(kNearMisses) ? random.integer(2, count - 2)
                   : random.chance(0.5)        ? 1
                                               : count - 1;
  return colours[(std::ranges::find(colours, colour) - colours.begin() + step) % count];
}

/// Reports one class for each attribute, as the paper's recogniser does. Assemblies are never mistaken.
void recognise_table(Dialogue& table, const GeneratorOptions& options, Random& random) {
  for (int i = 0; const auto& [type, colour] : table.truth) {
    Object& object = table.scene.objects[i++];
    const KitPart& part = kit_part(type);
    const bool is_part = !part.family.empty();
    object.type[is_part && random.chance(options.type_errors) ? wrong_type(part, random) : type] = 1;
    if (is_part)
      object.colour[random.chance(options.colour_errors) ? wrong_colour(colour, random) : colour] = 1;
  }
}

}  // namespace

void GeneratorOptions::describe(OptionList& list) {
  list.add("speakers", speakers, "How many speakers. They are called s1, s2 and so on.").within(1, 100);
  list.add("scenes", scenes, "Scenes for each speaker.").within(1, 10000);
  list.add("objects", objects, "Loose parts in each scene.").within(3, 200);
  list.add("assemblies", assemblies, "Assemblies in each scene, each of three or five parts.").within(0, 15);
  list.add("verbal_errors", verbal_errors,
           "The share of nouns, colours, places and relations lost or misheard.")
      .within(0, 1);
  list.add("type_errors", type_errors, "The share of parts whose type is misrecognised.").within(0, 1);
  list.add("colour_errors", colour_errors, "The share of parts whose colour is misrecognised.").within(0, 1);
  list.add("other_side", other_side, "How often the speaker is not on the camera's side of the table.")
      .within(0, 1);
}

Corpus generate(const GeneratorOptions& options, Seed seed) {
  validate(options);
  Corpus corpus;
  for (int speaker = 1; speaker <= options.speakers; ++speaker) {
    for (int scene = 0; scene < options.scenes; ++scene) {
      const Seed own = seed.derive("speaker", speaker).derive("scene", scene);
      Random world(own.derive("world"));
      Random eyes(own.derive("eyes"));
      Random ears(own.derive("ears"));
      Dialogue& table = corpus.dialogues.emplace_back(lay_table(options, world));
      table.speaker = fmt::format("s{}", speaker);
      table.utterances = describe_table(table, options, world, ears);
      for (int turn = 0; Utterance & utterance : table.utterances) {
        utterance.id = fmt::format("{}_{}_{}", table.speaker, scene + 1, ++turn);
      }
      recognise_table(table, options, eyes);
    }
  }

  // A very small corpus may lack some types, and the hierarchy must not name those.
  for (const KitPart& part : kit_parts()) {
    const auto has_part = [&](const Dialogue& table) {
      return std::ranges::count(table.truth, part.type, &Appearance::type) > 0;
    };
    if (!part.family.empty() && std::ranges::any_of(corpus.dialogues, has_part)) {
      corpus.hierarchy[part.family].push_back(part.type);
    }
  }
  return corpus;
}

}  // namespace roomlab::grounding
