#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <ranges>

#include "roomlab/core/labels.hpp"
#include "roomlab/core/model_file.hpp"
#include "roomlab/draw/draw.hpp"
#include "roomlab/grounding/train.hpp"
#include "stages/grounding/kinds.hpp"
#include "stages/records.hpp"

namespace roomlab::stages {
namespace {

const cv::Size kTableSize(560, 420);
constexpr float kTableMargin = 36;
constexpr float kPointObjectSize = 20;

/// Grey for a colour that has no everyday English name.
cv::Scalar paint_for(const std::string& colour) {
  static const std::map<std::string, cv::Scalar> paints{
      {"red", {50, 50, 215}},     {"orange", {30, 140, 245}}, {"yellow", {50, 215, 240}},
      {"green", {80, 165, 60}},   {"blue", {205, 115, 45}},   {"purple", {170, 75, 130}},
      {"pink", {190, 140, 240}},  {"brown", {50, 90, 140}},   {"wooden", {135, 185, 220}},
      {"white", {255, 255, 255}}, {"black", {40, 40, 40}}};
  const auto found = paints.find(label_key(colour));
  return found == paints.end() ? cv::Scalar::all(160) : found->second;
}

/// The objects' regions, scaled to fill the picture.
std::vector<Box> table_boxes(const grounding::Scene& scene) {
  std::vector<cv::Point2f> corners;
  for (const grounding::Object& object : scene.objects) {
    corners.emplace_back(object.region.x, object.region.y);
    corners.emplace_back(object.region.right(), object.region.bottom());
  }
  const auto [left, right] = std::ranges::minmax(corners, {}, &cv::Point2f::x);
  const auto [back, front] = std::ranges::minmax(corners, {}, &cv::Point2f::y);
  const float scale = 1 / std::max({(right.x - left.x) / (kTableSize.width - 2 * kTableMargin),
                                    (front.y - back.y) / (kTableSize.height - 2 * kTableMargin), 1e-20F});
  std::vector<Box> boxes;
  for (const grounding::Object& object : scene.objects) {
    const Box& region = object.region;
    const float grown = region.area() > 0 ? 0 : kPointObjectSize;
    boxes.push_back({kTableMargin + (region.x - left.x) * scale - grown / 2,
                     kTableMargin + (region.y - back.y) * scale - grown / 2, region.width * scale + grown,
                     region.height * scale + grown});
  }
  return boxes;
}

/// Each object as the recogniser saw it, over a halo whose area is its posterior.
cv::Mat3b draw_table(const grounding::Scene& scene, std::span<const Box> boxes,
                     std::span<const double> posterior) {
  cv::Mat3b picture(kTableSize, cv::Vec3b::all(238));
  const cv::Scalar ink = cv::Scalar::all(70);
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    const cv::Point2f centre(boxes[i].x + boxes[i].width / 2, boxes[i].y + boxes[i].height / 2);
    cv::circle(picture, centre, cvRound(55 * std::sqrt(posterior[i])), {225, 225, 150}, cv::FILLED,
               cv::LINE_AA);
  }
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    const grounding::Object& object = scene.objects[i];
    const cv::Rect2f shape(boxes[i].x, boxes[i].y, boxes[i].width, boxes[i].height);
    if (!object.colour.empty()) {
      cv::rectangle(picture, shape, paint_for(grounding::best_class(object.colour)), cv::FILLED);
    }
    cv::rectangle(picture, shape, ink);
  }
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    const grounding::Object& object = scene.objects[i];
    if (object.assembly != grounding::kNoObject) continue;
    cv::putText(picture, grounding::best_class(object.type), cv::Point2f(boxes[i].x, boxes[i].bottom() + 12),
                cv::FONT_HERSHEY_SIMPLEX, 0.36, ink, 1, cv::LINE_AA);
  }
  return picture;
}

Picture picture_of_answer(const grounding::Answer& answer, const grounding::Corpus& corpus) {
  const auto& [dialogue, utterance] = grounding::question_of(answer, corpus);
  const grounding::Interpretation& heard = answer.heard;
  const std::vector<Box> boxes = table_boxes(dialogue.scene);

  std::vector<draw::LabelledBox> marks;
  marks.reserve(heard.match.references.size());
  for (const auto& [object, relation] : heard.match.references)
    marks.push_back({boxes[object], "reference", 2, true});
  const int best = heard.ranking.front();
  if (best != utterance.target) marks.push_back({boxes[utterance.target], "meant", 1});
  marks.push_back(
      {boxes[best], fmt::format("{} {:.2f}", dialogue.scene.objects[best].id, heard.posterior[best])});

  Picture picture{draw::to_png(draw::with_boxes(draw_table(dialogue.scene, boxes, heard.posterior), marks)),
                  fmt::format("{}: \"{}\"", utterance.id, utterance.text)};
  for (const int object : heard.ranking | std::views::take(3)) {
    picture.bars.emplace_back(fmt::format("{}: {} {}", dialogue.scene.objects[object].id,
                                          heard.colours[object].label, heard.types[object].label),
                              heard.posterior[object]);
  }
  return picture;
}

struct DrawReferences : Stage {
  Path answers;
  Path references;
  int pictures = 6;

  void describe(Signature& signature) override {
    signature.input("answers", answers, kGroundingAnswers, "The posteriors.");
    signature.input("references", references, kReferences, "The corpus that they answer.");
    signature.options.add("pictures", pictures, "How many right answers to show, and how many wrong.")
        .within(0, 500);
  }

  void run(Context& context) const override {
    const auto corpus = load_model<grounding::Corpus>(references);
    const auto all = load_model<grounding::Answers>(answers);
    for (const bool right : {true, false}) {
      std::vector<const grounding::Answer*> candidates;
      for (const grounding::Answer& answer : all.items) {
        const int target = grounding::question_of(answer, corpus).utterance.target;
        if ((answer.heard.ranking.front() == target) == right) candidates.push_back(&answer);
      }
      Gallery gallery{right ? "Objects found" : "Objects missed",
                      "Objects are drawn as the recogniser saw them. A halo's area is the posterior."};
      for (const grounding::Answer* answer : evenly_spaced(candidates, pictures)) {
        gallery.pictures.push_back(picture_of_answer(*answer, corpus));
      }
      if (!gallery.pictures.empty()) context.findings.galleries.push_back(std::move(gallery));
    }
  }
};

const Registration<DrawReferences> kDrawReferences("draw_references",
                                                   "Draws scenes with the posterior of the intended object.");

}  // namespace
}  // namespace roomlab::stages
