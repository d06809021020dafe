#pragma once

// p(c | scene, object) of Espinace et al., section 4.4: how strongly each detector answers to a whole
// frame, with its object there and not. A bed detector that sees no bed answers more strongly in a
// living room than in a bathroom, so even its false alarms tell of the scene.

#include <array>
#include <span>
#include <vector>

#include "roomlab/core/options.hpp"
#include "roomlab/scene/error_table.hpp"

namespace roomlab::scene {

struct ResponseOptions {
  std::vector<float> thresholds{0.02F, 0.04F, 0.08F, 0.15F, 0.3F, 0.5F, 0.7F};
  double blur = 1;
  double pooling = 20;

  /// A detector either fires or does not.
  static ResponseOptions paper() { return {.thresholds = {0.2F}, .blur = 0}; }
  void describe(OptionList& list);
};

struct Responses {
  /// The chance of each level with the object absent, and with it present.
  using Levels = std::vector<std::array<double, 2>>;

  std::vector<float> thresholds{};
  std::vector<std::vector<Levels>> chances{};  ///< By object, then by scene.

  /// How many thresholds the object's best detection reaches.
  int level(std::span<const Detection> detections, int object) const;

  void serialize(auto& archive) { archive(thresholds, chances); }
};

Responses count_responses(std::span<const Trial> trials, std::size_t scenes, std::size_t objects,
                          const ResponseOptions& options);

}  // namespace roomlab::scene
