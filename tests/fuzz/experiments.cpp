// Experiments, pipelines, manifests, --set values and references. They are planned, and never run.

#include "fuzz/target.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/engine/plan.hpp"
#include "roomlab/engine/reference.hpp"

namespace roomlab::fuzz {
namespace {

const std::string kPipelineFile = R"([params]
corpus = "rooms"
folds = 3
[stages.data]
type = "import"
corpus = "$corpus"
[stages.split]
type = "split"
corpus = "data.corpus"
folds = "$folds"
)";

const std::string kExperimentFile = R"(title = "Rooms"
pipeline = "steps"
[params]
corpus = "rooms"
[sweep]
folds = [2, 3]
seed = [1, 2]
[stages.gist]
type = "gist"
frames = "split.frames"
[[table]]
name = "t"
header = ["Frames"]
rows = [["{folds=2.data.frames}"], [1.5]]
[[plot]]
x = "folds"
y = "data.frames"
[tolerances]
"*" = 0.1
)";

const std::string kManifestFile = R"(format = "frames"
root = "pictures"
depth_scale = 1e3
camera = {fx = 9, fy = 9, cx = 4, cy = 3, distortion = [0.1], height = 1}
[aliases]
bed = ["cot", 'bunk']
[download.all]
urls = "none"
)";

void plan_experiment(const std::vector<std::string>& assignments = {}) {
  folder().write("pictures/frames.csv", "");
  const engine::Environment environment{folder().path(), folder() / "cache", folder().path()};
  engine::FileHashes hashes(folder() / "hashes");
  make_plan(read_experiment(folder() / "e.toml", {assignments}, environment), environment, hashes);
}

/// The input stands for one of the three files.
Target toml_target(const std::string& name, const std::string& file, const Texts& seeds) {
  const auto run = [=](std::string_view input) {
    if (may_leave_folder(input)) return;
    write_pieces(kExperimentFile + '\f' + kPipelineFile + '\f' + kManifestFile,
                 {"e.toml", "pipelines/steps.toml", "corpora/rooms.toml"});
    if (file.empty()) return allowing_refusal([&] { plan_experiment({std::string(input)}); });
    folder().write(file, input);
    plan_experiment();
  };
  return {name, [=] { return seeds; }, run};
}

const Target kExperiment = toml_target("experiment", "e.toml", {kExperimentFile});
const Target kPipeline = toml_target("pipeline", "pipelines/steps.toml", {kPipelineFile});
const Target kManifest =
    toml_target("manifest", "corpora/rooms.toml", {kManifestFile, "format = \"simulated\"\n"});
const Target kSetting = toml_target(
    "setting", "", {"folds=[2, 4]", "seed=7", "split.scenes=[living room,hall]", "gist.grid={a.b = 1}"});

const Target kReference(
    "reference",
    [] {
      return Texts{
          R"({"format": 1, "version": "v", "metrics": {"a": [0.5, 1e-2, 3]}, "stages": [["s", "o", "c", "h"]]})"};
    },
    [](std::string_view input) {
      const engine::Reference reference = engine::read_reference(folder().write("reference", input));
      check_metrics(reference, reference.measures, {});
      first_changed_stage(reference, {.stages = {{"s", "o", "c", "other"}}});
      write_reference(folder() / "reference", reference);
    });

}  // namespace
}  // namespace roomlab::fuzz
