#pragma once

// The scene graph of Wachsmuth and Swadzba, section 2: what vision reports of a table top.

#include <map>
#include <string>
#include <vector>

#include "roomlab/core/box.hpp"

namespace roomlab::grounding {

inline constexpr int kNoObject = -1;
inline constexpr int kMaxObjects = 300;

/// A recogniser's weight for each class. It need not sum to one, and is empty if nothing is known.
using Distribution = std::map<std::string, double>;

struct Object {
  std::string id{};
  Box region{};  ///< In any unit, with y towards the camera's side of the table. It may be a point.
  Distribution type{};
  Distribution colour{};
  int assembly = kNoObject;    ///< The object of which this one is a part.
  std::vector<int> touches{};  ///< Parts of the same assembly. Listing one direction is enough.
  std::string name{};          ///< What the speaker has called it, such as "motor unit".

  void serialize(auto& archive) { archive(id, region, type, colour, assembly, touches, name); }
};

struct Scene {
  std::vector<Object> objects{};

  bool has(int object) const { return object >= 0 && object < std::ssize(objects); }
  /// Throws InputError, naming the object, if the scene is empty, too large or inconsistent.
  void check() const;
  void serialize(auto& archive) { archive(objects); }
};

/// The class of greatest weight, or "" if there is none.
std::string best_class(const Distribution& distribution);

/// Whether two names have the same words, whatever their case and punctuation.
bool same_name(const std::string& a, const std::string& b);

/// Gives the object a name, and takes that name from any other.
void give_name(Scene& scene, int object, const std::string& name);

}  // namespace roomlab::grounding
