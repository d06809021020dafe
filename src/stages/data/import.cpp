#include "roomlab/corpus/import.hpp"

#include "roomlab/core/unboxed.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/corpus/merge.hpp"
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

/// What can be read, but is unlikely to be what the user meant.
void add_doubts(const corpus::StoredCorpus& stored, std::vector<std::string>& warnings) {
  const std::vector<Record>& frames = stored.dataset.records;
  if (!frames.empty() && is_camera_off_centre(stored.dataset.load(0))) {
    warnings.emplace_back(
        "the camera's cx and cy are far from the middle of the picture; they may be for another size");
  }
  const auto is_own_room = [](const Record& frame) { return frame.room == frame.id; };
  if (frames.size() > 1 && std::ranges::all_of(frames, is_own_room) &&
      !corpus::has_own_split(stored.dataset) && !stored.dataset.load(0).depth.empty()) {
    warnings.emplace_back(
        "no frame has a room, so each counts as one; if they are recordings, give their rooms");
  }
  if (stored.skipped.empty()) return;
  warnings.push_back(fmt::format("{} skipped, such as {}: {}; `roomlab inspect` lists them all",
                                 stored.skipped.size(), stored.skipped[0].file, stored.skipped[0].reason));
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

/// One manifest, of files or of a simulation.
struct CorpusSource {
  corpus::Manifest manifest;
  simulate::Recipe recipe;

  bool is_simulated() const { return manifest.format == "simulated"; }

  void prepare(const Path& file, Preparation& preparation) {
    manifest.name = file.stem();
    OptionList options;
    std::vector<std::string> formats = corpus::format_names();
    formats.emplace_back("simulated");
    manifest.describe(options, formats);
    recipe.describe(options);
    preparation.read_options(file, options);

    try {
      simulate::check_recipe(recipe, is_simulated());
    } catch (const InputError& error) {
      throw InputError("{}: {}", file.string(), error.what());
    }
    if (is_simulated()) {
      if (!manifest.root.empty() || !manifest.aliases.empty()) {
        throw InputError("{}: a simulated corpus takes neither 'root' nor 'aliases'", file.string());
      }
      preparation.use_seed();
      return;
    }

    corpus::check_manifest(manifest, file);
    if (!std::filesystem::exists(manifest.root))
      throw engine::MissingData("{}", corpus::how_to_get(manifest, file));
    preparation.depend_on(manifest.root);
    if (!manifest.room_labels.empty()) preparation.depend_on(manifest.room_labels);
  }

  void import(const Path& output, Context& context) const {
    std::vector<std::string> warnings;
    if (is_simulated()) {
      write_simulated(output, simulate::simulate(recipe, context.seed), context.progress);
    } else {
      warnings = corpus::import_corpus(manifest, output, context.progress);
    }
    add_doubts(corpus::open_corpus(output), warnings);
    for (const std::string& warning : warnings)
      context.findings.warnings.push_back(manifest.name + ": " + warning);
    context.findings.origins.insert({manifest.name, is_simulated(), manifest.credit()});
  }
};

struct ImportCorpus : Stage {
  std::vector<Path> manifests;
  std::vector<CorpusSource> sources;
  Path output;

  void describe(Signature& signature) override {
    signature.options
        .add("corpus", manifests,
             "A manifest: its name under corpora/, or its path. A list of them is joined.")
        .as(Option::Path::manifest)
        .required();
    signature.output("corpus", output, kCorpus, "The frames or tag records, in one SQLite file.");
    signature.metric("frames", "How many frames were read.");
    signature.metric("boxes", "How many boxes they have.");
    signature.metric("records", "How many tag records were read.");
    signature.metric("skipped", "How many files, boxes or records could not be used.");
  }

  void prepare(Preparation& preparation) override {
    if (manifests.empty()) throw InputError("'corpus' needs a manifest");
    for (const Path& file : manifests) {
      if (std::ranges::count(manifests, file) > 1) throw InputError("{} is listed twice", file.string());
      sources.emplace_back().prepare(file, preparation);
    }
  }

  void run(Context& context) const override {
    if (sources.size() == 1) {
      sources[0].import(output, context);
    } else {
      std::vector<corpus::Part> parts;
      for (const CorpusSource& source : sources) {
        parts.push_back({source.manifest.name, context.workspace / std::to_string(parts.size())});
        source.import(parts.back().file, context);
      }
      std::ranges::move(corpus::merge_corpora(parts, output), std::back_inserter(context.findings.warnings));
    }
    count(context.findings.metrics);
  }

  void count(std::map<std::string, double>& metrics) const {
    const corpus::StoredCorpus stored = corpus::open_corpus(output);
    const std::vector<Record>& frames = stored.dataset.records;
    metrics["frames"] = static_cast<double>(frames.size());
    metrics["boxes"] = 0;
    for (const Record& frame : frames)
      metrics["boxes"] += static_cast<double>(std::ranges::count(frame.annotations, false, is_unboxed));
    metrics["records"] = frames.empty() ? static_cast<double>(corpus::open_tags(output).size) : 0;
    metrics["skipped"] = static_cast<double>(stored.skipped.size());
  }
};

const Registration<ImportCorpus> kImportCorpus(
    "import", "Reads the corpus that a manifest describes, or joins several.");

}  // namespace
}  // namespace roomlab::stages
