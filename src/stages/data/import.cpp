#include "roomlab/corpus/import.hpp"

#include "roomlab/corpus/dataset.hpp"
#include "roomlab/corpus/tags.hpp"
#include "roomlab/simulate/simulate.hpp"
#include "stages/kinds.hpp"

namespace roomlab::stages {
namespace {

bool is_camera_off_centre(const Frame& frame) {
  const cv::Size2f size = frame.size();
  const Camera& camera = frame.camera;
  return camera.known() && std::hypot(camera.cx / size.width - 0.5, camera.cy / size.height - 0.5) > 0.2;
}

void write_simulated(const Path& output, const Dataset& dataset, const Progress& progress) {
  if (dataset.load) {
    constexpr int kJpegQuality = 95;
    corpus::write_dataset(output, dataset, kJpegQuality, progress);
    return;
  }
  corpus::TagWriter writer(output);
  for (const Record& record : dataset.records) {
    if (!record.tags.empty()) writer.add({record.id, {record.tags.begin(), record.tags.end()}, record.room});
  }
  writer.finish();
}

struct ImportCorpus : Stage {
  Path manifest_file;
  corpus::Manifest manifest;
  simulate::Recipe recipe;
  Path output;

  bool is_simulated() const { return manifest.format == "simulated"; }

  void describe(Signature& signature) override {
    signature.options.add("corpus", manifest_file, "A manifest: its name under corpora/, or its path.")
        .as(Option::Path::manifest)
        .required();
    signature.output("corpus", output, kCorpus, "The frames or tag records, in one SQLite file.");
    signature.metric("frames", "How many frames were read.");
    signature.metric("boxes", "How many boxes they have.");
    signature.metric("records", "How many tag records were read.");
    signature.metric("skipped", "How many files, boxes or records could not be used.");
  }

  void prepare(Preparation& preparation) override {
    manifest.name = manifest_file.stem();
    OptionList options;
    std::vector<std::string> formats = corpus::format_names();
    formats.emplace_back("simulated");
    manifest.describe(options, formats);
    recipe.describe(options);
    preparation.read_options(manifest_file, options);

    try {
      simulate::check_recipe(recipe, is_simulated());
    } catch (const InputError& error) {
      throw InputError("{}: {}", manifest_file.string(), error.what());
    }
    if (is_simulated()) {
      if (!manifest.root.empty() || !manifest.aliases.empty()) {
        throw InputError("{}: a simulated corpus takes neither 'root' nor 'aliases'", manifest_file.string());
      }
      preparation.use_seed();
      return;
    }

    corpus::check_manifest(manifest, manifest_file);
    if (!std::filesystem::exists(manifest.root))
      throw engine::MissingData("{}", corpus::how_to_get(manifest, manifest_file));
    preparation.depend_on(manifest.root);
    if (!manifest.room_labels.empty()) preparation.depend_on(manifest.room_labels);
  }

  void run(Context& context) const override {
    if (is_simulated()) {
      write_simulated(output, simulate::simulate(recipe, context.seed), context.progress);
    } else {
      corpus::import_corpus(manifest, output, context.progress);
    }
    context.findings.origins.insert({manifest.name, is_simulated(), manifest.credit()});
    report(context.findings);
  }

  void report(Findings& findings) const {
    const corpus::StoredCorpus stored = corpus::open_corpus(output);
    const std::vector<Record>& frames = stored.dataset.records;
    findings.metrics["frames"] = static_cast<double>(frames.size());
    findings.metrics["boxes"] = 0;
    for (const Record& frame : frames)
      findings.metrics["boxes"] += static_cast<double>(frame.annotations.size());
    findings.metrics["records"] = frames.empty() ? static_cast<double>(corpus::open_tags(output).size) : 0;
    findings.metrics["skipped"] = static_cast<double>(stored.skipped.size());
    if (!frames.empty() && is_camera_off_centre(stored.dataset.load(0))) {
      findings.warnings.push_back(fmt::format(
          "{}: the camera's cx and cy are far from the middle of the picture; they may be for another size",
          manifest.name));
    }
    const auto is_own_room = [](const Record& frame) { return frame.room == frame.id; };
    if (frames.size() > 1 && std::ranges::all_of(frames, is_own_room) &&
        !corpus::has_own_split(stored.dataset) && !stored.dataset.load(0).depth.empty()) {
      findings.warnings.push_back(fmt::format(
          "{}: no frame has a room, so each counts as one; if they are recordings, give their rooms",
          manifest.name));
    }
    if (stored.skipped.empty()) return;
    findings.warnings.push_back(
        fmt::format("{}: {} skipped, such as {}: {}; `roomlab inspect` lists them all", manifest.name,
                    stored.skipped.size(), stored.skipped[0].file, stored.skipped[0].reason));
  }
};

const Registration<ImportCorpus> kImportCorpus("import", "Reads the corpus that a manifest describes.");

}  // namespace
}  // namespace roomlab::stages
