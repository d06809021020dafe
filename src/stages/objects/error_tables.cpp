#include "roomlab/core/model_file.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/scene/held_out.hpp"
#include "stages/detections.hpp"
#include "stages/objects/kinds.hpp"

namespace roomlab::stages {
namespace {

Table window_error_table(const scene::ErrorTable& errors, const std::vector<std::string>& objects) {
  Table table{.name = "errors",
              .title = "The chance that a window shows an object, given its output (Eq. 3)",
              .note = "The last row is the chance that the object is there although no window shows it.",
              .style = Table::Style::detail,
              .header = {"output"}};
  table.header.insert(table.header.end(), objects.begin(), objects.end());
  const auto add_row = [&](const std::string& name, const std::vector<double>& chances) {
    std::vector<Cell>& row = table.rows.emplace_back(1, name);
    row.insert(row.end(), chances.begin(), chances.end());
  };
  for (std::size_t k = 0; k < objects.size(); ++k) add_row(objects[k], errors.shows[k]);
  add_row("missed", errors.missed);
  return table;
}

struct CountErrorTables : Stage {
  Path detections;
  Path photos;
  Path priors;
  Path tables;
  scene::ReliabilityOptions options;

  void describe(Signature& signature) override {
    signature.input("detections", detections, kDetections,
                    "Found by detectors that did not train on these frames.");
    signature.input("corpus", photos, kCorpus,
                    "Frames with boxes, or photos with tags alone. Test frames are not read.");
    signature.input("priors", priors, kPriors,
                    "The scenes and objects, and how often their tags go together.");
    signature.output("tables", tables, kErrorTables,
                     "Rates for each window (Eq. 3) and each frame (section 4.4).");
    signature.options.with_presets(options);
    signature.metric("frames", "How many frames were counted.");
  }

  void run(Context& context) const override {
    const auto names = load_model<scene::Priors>(priors);
    Dataset dataset = corpus::open_dataset(photos);
    if (dataset.fold_count() > 0) std::erase_if(dataset.records, std::not_fn(&Record::is_training));
    const std::vector<std::vector<Detection>> found =
        detections_in(dataset.records, load_model<DetectionSet>(detections), names.objects);

    std::vector<scene::Trial> trials;
    scene::ObjectSet ever_present;
    for (std::size_t i = 0; i < dataset.size(); ++i) {
      trials.push_back(scene::trial_of(dataset.records[i], dataset, names.scenes, names.objects));
      trials.back().detections = found[i];
      ever_present |= trials.back().present;
    }
    const scene::CountedReliability counted{names.scenes, names.objects,
                                            scene::count_reliability(trials, names, options)};
    save_model(tables, counted);

    for (std::size_t s = 0; s < names.objects.size(); ++s) {
      if (ever_present[s]) continue;
      context.findings.warnings.push_back(fmt::format(
          "no frame has a box or tag for '{}', so its error rates are guesses", names.objects[s]));
    }
    context.findings.metrics["frames"] = static_cast<double>(trials.size());
    context.findings.tables = {window_error_table(counted.tables.overall.errors, names.objects)};
  }
};

const Registration<CountErrorTables> kCountErrorTables(
    "error_tables",
    "Counts how often detectors are right and wrong (Espinace et al., sections 4.2 and 4.4).");

}  // namespace
}  // namespace roomlab::stages
