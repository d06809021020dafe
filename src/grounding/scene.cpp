#include "roomlab/grounding/scene.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "grounding/words.hpp"
#include "roomlab/core/error.hpp"

namespace roomlab::grounding {
namespace {

void check_values(const Object& object) {
  const Box& box = object.region;
  if (!std::isfinite(box.right() + box.bottom()) || box.width < 0 || box.height < 0) {
    throw InputError("object '{}' needs a finite position, and a size that is not negative", object.id);
  }
  for (const Distribution* distribution : {&object.type, &object.colour}) {
    for (const auto& [label, weight] : *distribution) {
      if (weight >= 0 && std::isfinite(weight)) continue;
      throw InputError(
          "object '{}' gives '{}' the weight {}; weights are probabilities, not their logarithms", object.id,
          label, weight);
    }
  }
}

void check_edges(const Object& object, const Scene& scene) {
  const bool is_part = object.assembly != kNoObject;
  if (is_part && (!scene.has(object.assembly) || scene.objects[object.assembly].assembly != kNoObject)) {
    throw InputError("object '{}' must be part of an object that is not itself a part", object.id);
  }
  for (const int other : object.touches) {
    if (is_part && scene.has(other) && &scene.objects[other] != &object &&
        scene.objects[other].assembly == object.assembly) {
      continue;
    }
    throw InputError("object '{}' can only touch other parts of the same assembly", object.id);
  }
}

}  // namespace

void Scene::check() const {
  if (objects.empty() || objects.size() > kMaxObjects) {
    throw InputError("a scene has from 1 to {} objects, not {}", kMaxObjects, objects.size());
  }
  std::set<std::string_view> ids;
  for (const Object& object : objects) {
    if (!ids.insert(object.id).second) throw InputError("two objects have the id '{}'", object.id);
    check_values(object);
    check_edges(object, *this);
  }
}

std::string best_class(const Distribution& distribution) {
  const auto best = std::ranges::max_element(distribution, {}, &Distribution::value_type::second);
  return best == distribution.end() || best->second <= 0 ? "" : best->first;
}

bool same_name(const std::string& a, const std::string& b) { return split_words(a) == split_words(b); }

void give_name(Scene& scene, int object, const std::string& name) {
  for (Object& other : scene.objects) {
    if (same_name(other.name, name)) other.name.clear();
  }
  scene.objects[object].name = name;
}

}  // namespace roomlab::grounding
