#pragma once

// From one frame's detections to p(scene | frame): Espinace et al., sections 3.1-3.3.
//
//   const scene::Inference inference(load_model<scene::Model>(path));
//   const std::vector<double> posterior = inference.posterior(detections);

#include <span>
#include <string>
#include <vector>

#include "roomlab/core/detection.hpp"
#include "roomlab/core/options.hpp"
#include "roomlab/core/seed.hpp"
#include "roomlab/scene/correction.hpp"
#include "roomlab/scene/error_table.hpp"
#include "roomlab/scene/priors.hpp"
#include "roomlab/scene/responses.hpp"

namespace roomlab::scene {

/// The exact sum has a term for each set of objects.
inline constexpr std::size_t kMaxExactObjects = 16;

struct InferenceOptions {
  enum class Method {
    likelihood,  ///< Each detector's response is soft evidence for its object. Linear in their number.
    exact,       ///< Eq. 14 in closed form.
    sampled,     ///< Eq. 14 by the Monte Carlo scheme of section 3.3.
  };

  Method method = Method::likelihood;
  bool absence_counts = true;
  int outer_samples = 1000;
  int inner_samples = 100;
  bool balance = false;
  bool calibrate = true;

  static InferenceOptions paper() {
    return {.method = Method::sampled, .absence_counts = false, .balance = true, .calibrate = false};
  }
  void describe(OptionList& list);
  void serialize(auto& archive) {
    archive(method, absence_counts, outer_samples, inner_samples, balance, calibrate);
  }
};

/// What is known of the detectors' mistakes.
struct Reliability {
  ErrorTable errors{};
  Responses responses{};
  Correction correction{};

  void serialize(auto& archive) { archive(errors, responses, correction); }
};

/// All that inference needs. Detections number their objects as `priors.objects` does.
struct Model {
  static constexpr auto kFileKind = "scene_model";
  static constexpr int kFileVersion = 1;

  Priors priors{};
  Reliability reliability{};
  InferenceOptions options{};
  /// The posterior is raised to this power. Detectors err together, so taking them as independent
  /// is overconfident.
  double sharpness = 1;
  /// The mean posterior of training frames, which is divided out. Empty for none.
  std::vector<double> leaning{};

  /// Throws InputError if its parts do not fit together.
  void check() const;
  void serialize(auto& archive) { archive(priors, reliability, options, sharpness, leaning); }
};

/// A model made ready for use. It may be shared between threads.
class Inference {
 public:
  /// Throws InputError if the method is exact and there are more than kMaxExactObjects objects.
  explicit Inference(Model model);

  const Model& model() const { return model_; }
  const std::vector<std::string>& scenes() const { return model_.priors.scenes; }
  const std::vector<std::string>& objects() const { return model_.priors.objects; }

  /// The chance of each scene, all being equally likely beforehand. Only sampling uses the seed.
  std::vector<double> posterior(std::span<const Detection> detections, Seed seed = {}) const;
  /// The same when only some detectors were run (Eq. 20). The others' objects are unknown, not absent.
  std::vector<double> posterior(std::span<const Detection> detections, const ObjectSet& searched,
                                Seed seed = {}) const;

  /// Whether any detection is strong enough to count as something seen.
  bool sees_something(std::span<const Detection> detections) const;

 private:
  Model model_;
  std::vector<std::vector<double>> configurations_;  ///< p(o | scene) for every o, if the method is exact.
};

/// log p(c | scene) by scene, where p(c | scene) is the sum over o of p(o | scene) times each searched
/// detector's p(c_s | scene, o_s).
std::vector<double> log_likelihoods(const Priors& priors, const Responses& responses,
                                    std::span<const Detection> detections, const ObjectSet& searched);

/// Scales weights to sum to 1. All zeros give a flat distribution.
std::vector<double> normalised(std::vector<double> weights);

/// The log of a chance, kept finite so that one zero cannot veto a scene.
double bounded_log(double chance);

/// The distribution whose logs are these, up to a constant.
std::vector<double> from_logs(std::vector<double> logs);

}  // namespace roomlab::scene
