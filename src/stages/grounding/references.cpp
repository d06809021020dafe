#include "roomlab/core/model_file.hpp"
#include "roomlab/corpus/manifest.hpp"
#include "roomlab/grounding/generate.hpp"
#include "roomlab/grounding/json.hpp"
#include "stages/grounding/kinds.hpp"

namespace roomlab::stages {
namespace {

/// A stage that makes a corpus of descriptions.
struct ReferenceSource : Stage {
  Path output;

  void describe_output(Signature& signature) {
    signature.output("references", output, kReferences, "Scenes, descriptions and their answers.");
    signature.metric("utterances", "How many descriptions there are.");
    signature.metric("speakers", "How many people gave them.");
  }

  void publish(const grounding::Corpus& references, const Origin& origin, Findings& findings) const {
    save_model(output, references);
    findings.origins.insert(origin);
    findings.metrics["speakers"] = static_cast<double>(references.speakers().size());
    for (const grounding::Dialogue& dialogue : references.dialogues) {
      findings.metrics["utterances"] += static_cast<double>(dialogue.utterances.size());
    }
  }
};

struct ImportReferences : ReferenceSource {
  Path manifest_file;
  corpus::Manifest manifest;
  grounding::Hierarchy hierarchy;

  void describe(Signature& signature) override {
    signature.options.add("corpus", manifest_file, "A manifest of the format `references`, by name or path.")
        .as(Option::Path::manifest)
        .required();
    describe_output(signature);
  }

  void prepare(Preparation& preparation) override {
    manifest.name = manifest_file.stem();
    OptionList options;
    manifest.describe(options, {"references"});
    options.table("hierarchy", hierarchy, "The types, or other superclasses, under a superclass.");
    preparation.read_options(manifest_file, options);
    corpus::check_manifest(manifest, manifest_file);
    if (!std::filesystem::exists(manifest.root)) {
      throw engine::MissingData("{}", corpus::how_to_get(manifest, manifest_file));
    }
    preparation.depend_on(manifest.root);
  }

  void run(Context& context) const override {
    publish({grounding::read_dialogues(manifest.root), hierarchy}, {manifest.name, false, manifest.credit()},
            context.findings);
  }
};

struct SimulateReferences : ReferenceSource {
  grounding::GeneratorOptions options;

  void describe(Signature& signature) override {
    options.describe(signature.options);
    signature.uses_seed = true;
    describe_output(signature);
  }

  void run(Context& context) const override {
    publish(grounding::generate(options, context.seed), {"construction kit", true}, context.findings);
  }
};

const Registration<ImportReferences> kImportReferences(
    "import_references", "Reads spoken or written descriptions of objects, with their scenes.");
const Registration<SimulateReferences> kSimulateReferences(
    "simulate_references", "Generates table-top construction scenes and descriptions, with errors in both.");

}  // namespace
}  // namespace roomlab::stages
