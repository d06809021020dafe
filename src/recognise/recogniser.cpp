#include "roomlab/recognise/recogniser.hpp"

#include <algorithm>
#include <cmath>

#include "roomlab/core/argmax.hpp"
#include "roomlab/core/error.hpp"
#include "roomlab/core/limits.hpp"
#include "roomlab/core/parallel.hpp"
#include "roomlab/core/soundness.hpp"
#include "roomlab/detect/detect.hpp"

namespace roomlab::recognise {
namespace {

using holistic::Senses;

const FramePart& part_named(const Model& model, const std::string& name) {
  return *std::ranges::find(model.parts, name, &FramePart::name);
}

Senses senses_of_part(const Model& model, const std::string& name) {
  if (name == ObjectPart::kName)
    return {.colour = true, .depth = !model.objects->detectors.depth_detectors.empty()};
  Senses senses;
  for (const Descriptor& descriptor : part_named(model, name).descriptors) {
    senses = senses | std::visit([](const auto& any) { return any.senses(); }, descriptor);
  }
  return senses;
}

const Fusion* fusion_for(const Model& model, Senses available) {
  for (const Fusion& fusion : model.fusions) {
    const auto is_served = [&](const std::string& name) {
      return available.covers(senses_of_part(model, name));
    };
    if (std::ranges::all_of(fusion.parts, is_served)) return &fusion;
  }
  return nullptr;
}

/// Boxes are given even where the objects have no say in the posterior.
bool can_detect(const Model& model, Senses available) {
  return model.objects && available.colour &&
         (available.depth || !model.objects->detectors.picture_detectors.empty());
}

/// Descriptors that are made from a view share one.
learn::Matrix classify_frame(const FramePart& part, const Frame& frame, const holistic::View& view) {
  const auto describe = [&](const auto& descriptor) {
    if constexpr (requires { descriptor(view); }) {
      return learn::Matrix(descriptor(view));
    } else {
      return learn::Matrix(descriptor(frame));
    }
  };
  return part.classifier.probabilities(parallel_map(
      part.descriptors.size(), [&](std::size_t i) { return std::visit(describe, part.descriptors[i]); }));
}

/// Drivers mark missing depth in many ways. The caller's pixels are left alone.
cv::Mat1f with_zero_for_missing(const cv::Mat1f& depth) {
  constexpr float kNearest = 1e-4F;
  constexpr float kFarthest = 1e5F;
  cv::Mat1f clean = depth.clone();
  for (float& metres : std::span(clean.ptr<float>(), clean.total()))
    metres = metres > kNearest && metres < kFarthest ? metres : 0;
  return clean;
}

}  // namespace

Recogniser::Recogniser(Model model) : model_(std::move(model)) {
  model_.check();
  if (model_.objects) inference_.emplace(model_.objects->reasoning);
}

std::span<const std::string> Recogniser::objects() const {
  return model_.objects ? model_.objects->detectors.objects : std::span<const std::string>();
}

Recognition Recogniser::operator()(Frame frame) const {
  check_picture_size(frame.size().width, frame.size().height);
  if (frame.camera.known() && !frame.size().empty()) check_camera(frame.camera, frame.size());
  if (!frame.depth.empty()) {
    if (!frame.camera.known()) throw InputError("the frame has depth but no camera; give fx, fy, cx and cy");
    frame.depth = with_zero_for_missing(frame.depth);
  }
  const Senses available = holistic::senses_of(frame);
  const holistic::View view = holistic::make_view(frame, available);
  if (!available.depth) frame.depth.release();
  const Fusion* fusion = fusion_for(model_, available);

  Recognition result{.posterior = std::vector(scenes().size(), 1 / static_cast<float>(scenes().size()))};
  if (fusion) result.parts = fusion->parts;
  std::vector<learn::Matrix> posteriors(result.parts.size());
  parallel_for(1 + result.parts.size(), [&](std::size_t task) {
    if (task == 0) {
      if (can_detect(model_, available))
        result.detections = detect::detect_objects(model_.objects->detectors, frame);
    } else if (const std::string& name = result.parts[task - 1]; name != ObjectPart::kName) {
      posteriors[task - 1] = classify_frame(part_named(model_, name), frame, view);
    }
  });
  for (std::size_t i = 0; i < posteriors.size(); ++i) {
    if (result.parts[i] != ObjectPart::kName) continue;
    const std::vector<double> chances = inference_->posterior(result.detections);
    posteriors[i] = learn::Matrix(std::vector<float>(chances.begin(), chances.end()));
  }
  if (fusion) result.posterior = (*fusion)(posteriors).values;
  if (!all_finite(result.posterior)) throw InputError("the recogniser's numbers overflow on this frame");
  result.scene = argmax(result.posterior);
  return result;
}

std::vector<float> updated_belief(std::span<const float> belief, std::span<const float> posterior,
                                  const SequenceOptions& options) {
  if (belief.empty()) return {posterior.begin(), posterior.end()};
  const double flat = 1 / static_cast<double>(belief.size());
  std::vector<double> weights(belief.size());
  for (std::size_t i = 0; i < weights.size(); ++i) {
    weights[i] =
        std::lerp(belief[i], flat, options.switch_chance) * std::pow(posterior[i], options.frame_weight);
  }
  weights = scene::normalised(std::move(weights));
  return {weights.begin(), weights.end()};
}

}  // namespace roomlab::recognise
