#pragma once

// The inputs of the stages that search recorded detections.

#include "roomlab/core/model_file.hpp"
#include "roomlab/core/score_table.hpp"
#include "roomlab/recognise/search_tuning.hpp"
#include "stages/detections.hpp"
#include "stages/objects/kinds.hpp"
#include "stages/records.hpp"

namespace roomlab::stages {

struct RecordedSearch {
  Path model;
  Path errors;
  Path detections;
  Path start;

  void describe(Signature& signature) {
    signature.input("model", model, kSceneModel, "The inference.");
    signature.input("errors", errors, kErrorTables, "Its tables, with those of each fold.");
    signature.input("detections", detections, kDetections, "What every detector finds in every frame.");
    signature.optional_input("start", start, kScores,
                             "The belief that each search starts from. Flat, if absent.");
  }

  scene::ByFold<scene::Inference> inference() const {
    return scene::held_out(load_model<scene::Model>(model),
                           load_model<scene::CountedReliability>(errors).tables);
  }

  std::vector<recognise::RecordedFrame> frames(const Dataset& labels, Side side,
                                               const scene::Inference& names, Seed seed) const {
    const std::vector<Record> records = labelled_records(labels, side, names.scenes());
    const auto found = detections_in(records, load_model<DetectionSet>(detections), names.objects());
    std::vector<recognise::RecordedFrame> recorded(records.size());
    for (std::size_t i = 0; i < records.size(); ++i) {
      recorded[i] = {records[i].scene, records[i].fold, found[i], {.seed = seed.derive(records[i].id)}};
    }
    if (start.empty()) return recorded;

    const ScoreTable beliefs = load_model<ScoreTable>(start).select(record_ids(records));
    if (beliefs.columns != names.scenes())
      throw InputError("the starting belief is over other scenes than the priors");
    for (std::size_t i = 0; i < records.size(); ++i) {
      recorded[i].start.belief.assign(beliefs.row(i).begin(), beliefs.row(i).end());
    }
    return recorded;
  }
};

}  // namespace roomlab::stages
