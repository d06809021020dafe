#include "roomlab/corpus/import.hpp"

#include "roomlab/corpus/tags.hpp"
#include "stages/kinds.hpp"

namespace roomlab::stages {
namespace {

struct ImportCorpus : Stage {
  Path manifest_file;
  corpus::Manifest manifest;
  Path output;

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
    manifest.describe(options, corpus::format_names());
    preparation.read_options(manifest_file, options);

    corpus::check_manifest(manifest, manifest_file);
    preparation.depend_on(manifest.root);
    if (!manifest.room_labels.empty()) preparation.depend_on(manifest.room_labels);
  }

  void run(Context& context) const override {
    corpus::import_corpus(manifest, output, context.progress);
    context.findings.origins.insert({manifest.name, false, manifest.credit()});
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
    if (stored.skipped.empty()) return;
    findings.warnings.push_back(
        fmt::format("{}: {} skipped, such as {}: {}; `roomlab inspect` lists them all", manifest.name,
                    stored.skipped.size(), stored.skipped[0].file, stored.skipped[0].reason));
  }
};

const Registration<ImportCorpus> kImportCorpus("import", "Reads the corpus that a manifest describes.");

}  // namespace
}  // namespace roomlab::stages
