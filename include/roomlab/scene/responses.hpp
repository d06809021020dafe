#pragma once

// p(c | scene, object) of Espinace et al., section 4.4: how strongly each detector answers to a whole
// frame, with its object there and not. A bed detector that sees no bed answers more strongly in a
// living room than in a bathroom, so even its false alarms tell of the scene.

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "roomlab/core/options.hpp"
#include "roomlab/scene/error_table.hpp"
#include "roomlab/scene/priors.hpp"

namespace roomlab::scene {

struct ResponseOptions {
  std::vector<float> thresholds{0.01F, 0.03F, 0.06F, 0.1F, 0.15F, 0.22F, 0.3F, 0.4F, 0.5F, 0.65F, 0.8F};
  double blur = 1.2;
  double pooling = 60;
  std::optional<double> tag_weight = 20;

  /// A detector either fires or does not, and a frame shows what a photo is tagged with.
  static ResponseOptions paper() { return {.thresholds = {0.05F}, .blur = 0, .tag_weight = std::nullopt}; }
  void describe(OptionList& list);
};

struct Responses {
  /// The chance of each level with the object absent, and with it present.
  using Levels = std::vector<std::array<double, 2>>;

  std::vector<float> thresholds{};
  std::vector<std::vector<Levels>> chances{};  ///< By object, then by scene.

  /// For each object, how many thresholds its best detection reaches.
  std::vector<int> levels(std::span<const Detection> detections, std::size_t objects) const;

  void serialize(auto& archive) { archive(thresholds, chances); }
};

/// A photographer frames a whole kitchen, while a robot's view of one often lacks the sink. So the
/// tables also hold the chance that an object which the priors expect is out of view, or the reverse.
Responses count_responses(std::span<const Trial> trials, const Priors& priors,
                          const ResponseOptions& options);

}  // namespace roomlab::scene
