// Detections and features to and from other tools.

#include "roomlab/core/model_file.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/exchange/detections.hpp"
#include "roomlab/exchange/features.hpp"
#include "stages/kinds.hpp"

namespace roomlab::stages {
namespace {

struct ImportDetections : Stage {
  Path results;
  Path index;
  Path frames;
  exchange::Renames classes;
  Path detections;

  void describe(Signature& signature) override {
    signature.input("results", results, engine::kAnyFile, "A COCO results file.");
    signature.optional_input("index", index, engine::kAnyFile,
                             "The COCO file whose image and category ids it uses.");
    signature.input("frames", frames, kCorpus, "The frames and objects that are wanted.");
    signature.options.table("aliases", classes, "The detector's names for one of our objects.");
    signature.output("detections", detections, kDetections,
                     "The detections of those objects in those frames.");
  }

  void run(Context& context) const override {
    const auto imported = exchange::read_coco_results(results, index, corpus::open_dataset(frames), classes);
    save_model(detections, imported.detections);
    context.findings.warnings = imported.warnings;
  }
};

struct ExportDetections : Stage {
  Path detections;
  Path results;
  Path index;

  void describe(Signature& signature) override {
    signature.input("detections", detections, kDetections, "Any detector's output.");
    signature.output("results", results, {engine::kAnyFile.name, ".json"}, "A COCO results file.");
    signature.output("index", index, {engine::kAnyFile.name, ".json"},
                     "A COCO file that names its images and categories.");
  }

  void run(Context& /*context*/) const override {
    exchange::write_coco_results(results, index, load_model<DetectionSet>(detections));
  }
};

struct ImportFeatures : Stage {
  Path file;
  Path frames;
  Path features;

  void describe(Signature& signature) override {
    signature.input("file", file, engine::kAnyFile,
                    "A CSV file with a column id, or a .npy array with a row for each frame, in order.");
    signature.input("frames", frames, kCorpus, "The frames that are wanted.");
    signature.output("features", features, kFeatures, "Their feature vectors.");
  }

  void run(Context& /*context*/) const override {
    save_model(features, exchange::read_features(file, corpus::open_dataset(frames)));
  }
};

struct ExportFeatures : Stage {
  Path table;
  Path csv;
  Path npy;

  void describe(Signature& signature) override {
    signature.input("table", table, engine::kAnyFile, "Any stage's features or scores.");
    signature.output("csv", csv, {engine::kAnyFile.name, ".csv"}, "A column id, and then the values.");
    signature.output("npy", npy, {engine::kAnyFile.name, ".npy"},
                     "The values as float32, in the same order.");
  }

  void run(Context& /*context*/) const override {
    const auto values = load_model<ScoreTable>(table);
    exchange::write_features_csv(csv, values);
    exchange::write_npy(npy, values);
  }
};

const Registration<ImportDetections> kImportDetections("import_detections",
                                                       "Takes another detector's COCO results.");
const Registration<ExportDetections> kExportDetections("export_detections",
                                                       "Writes detections as COCO results.");
const Registration<ImportFeatures> kImportFeatures("import_features",
                                                   "Takes per-frame features from CSV or .npy.");
const Registration<ExportFeatures> kExportFeatures("export_features",
                                                   "Writes features or scores as CSV and .npy.");

}  // namespace
}  // namespace roomlab::stages
