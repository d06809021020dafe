#pragma once

// A trained recogniser in a program of your own:
//
//   const recognise::Recogniser recogniser("home5.model");
//   const recognise::Recognition room = recogniser({.colour = bgr, .depth = metres, .camera = camera});
//   std::cout << recogniser.scenes()[room.scene] << ' ' << room.confidence() << '\n';

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "roomlab/detect/model.hpp"
#include "roomlab/holistic/descriptors.hpp"
#include "roomlab/holistic/plane_features.hpp"
#include "roomlab/recognise/fusion.hpp"
#include "roomlab/recognise/sequence.hpp"
#include "roomlab/scene/inference.hpp"

namespace roomlab::recognise {

using Descriptor = std::variant<holistic::SurfaceHistogram, holistic::PlaneDescriptor, holistic::FisherVector,
                                holistic::SpatialPyramid, holistic::Gist>;

/// Reads the model file of any descriptor.
Descriptor load_descriptor(const std::filesystem::path& path);

/// A part that classifies the frame as a whole.
struct FramePart {
  std::string name{};
  std::vector<Descriptor> descriptors{};  ///< One for each of the classifier's blocks.
  learn::Classifier classifier{};

  void serialize(auto& archive) { archive(name, descriptors, classifier); }
};

/// The part that reasons from objects.
struct ObjectPart {
  static constexpr auto kName = "objects";

  detect::Model detectors{};
  scene::Model reasoning{};

  void serialize(auto& archive) { archive(detectors, reasoning); }
};

/// Everything that a run learned, as one file.
struct Model {
  static constexpr auto kFileKind = "recogniser";
  static constexpr int kFileVersion = 1;

  std::vector<FramePart> parts{};
  std::optional<ObjectPart> objects{};
  /// A frame meets the first of these whose parts read nothing that it lacks.
  std::vector<Fusion> fusions{};

  /// Throws InputError if a fusion names a part that is missing, or if the parts know different scenes.
  void check() const;
  void serialize(auto& archive) { archive(parts, objects, fusions); }
};

struct Recognition {
  int scene = 0;                        ///< The likeliest, as an index into Recogniser::scenes().
  std::vector<float> posterior{};       ///< The chance of each scene.
  std::vector<Detection> detections{};  ///< In the frame's own pixels. Many are improbable.
  std::vector<std::string> parts{};     ///< Those that had a say. With none, the posterior is flat.

  float confidence() const { return posterior[scene]; }
};

/// It keeps nothing from frame to frame, and may be shared between threads.
class Recogniser {
 public:
  explicit Recogniser(Model model);
  /// Throws InputError if the file is not a recogniser of this version, or is damaged.
  explicit Recogniser(const std::filesystem::path& file);

  const std::vector<std::string>& scenes() const { return model_.fusions.front().scenes; }
  /// What Detection::object counts.
  std::span<const std::string> objects() const;

  /// Takes a frame with colour, depth or both. Depth that is not between 0.1 mm and 100 km counts as missing.
  /// Throws InputError for depth without a camera, for pictures of different sizes, and beyond
  /// core/limits.hpp.
  Recognition operator()(Frame frame) const;

 private:
  Model model_;
  std::optional<scene::Inference> inference_;
};

/// One step of a Bayes filter along a sequence: the belief after another frame. It starts empty.
std::vector<float> updated_belief(std::span<const float> belief, std::span<const float> posterior,
                                  const SequenceOptions& options = {});

}  // namespace roomlab::recognise
