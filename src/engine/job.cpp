#include "roomlab/engine/job.hpp"

#include <SQLiteCpp/Exception.h>

#include <algorithm>
#include <chrono>

#include "engine/metric_names.hpp"

namespace roomlab::engine {
namespace {

namespace fs = std::filesystem;

/// Configures the stage again, and refuses if it is no longer the one that the key describes.
ConfiguredStage configure_as_planned(const Job& job, const Environment& environment, Cache& cache) {
  const auto type = std::ranges::find(stage_types(), job.type, &StageType::name);
  if (type == stage_types().end()) throw Error("this roomlab has no stage type '{}'", job.type);
  ConfiguredStage configured = configure(*type, job.options, job.place, environment, cache.hashes());
  for (const auto& [name, value] : configured.ingredients) {
    const auto planned = job.ingredients.find(name);
    if (name != "host" && (planned == job.ingredients.end() || planned->second != value)) {
      throw Error("its {} changed during the run; run it again", name);
    }
  }
  return configured;
}

/// Says more than the libraries do when disk or memory runs out.
void run_explaining(const Stage& stage, Context& context) {
  try {
    stage.run(context);
  } catch (const SQLite::Exception& error) {
    throw Error("{}: {}", context.workspace.parent_path().string(), error.what());
  } catch (const std::bad_alloc&) {
    throw Error("it ran out of memory; a lower -j runs fewer stages at once");
  }
}

Entry compute(const Job& job, const ConfiguredStage& configured, const fs::path& workplace,
              const Progress& progress) {
  const Signature& signature = *configured.signature;
  Entry entry{workplace / "result"};
  Context context{{job.seed}, {}, progress, workplace / "workspace"};
  fs::remove_all(entry.folder);
  fs::create_directory(entry.folder);
  fs::create_directory(context.workspace);

  for (const auto& [name, path] : job.inputs) {
    const Signature::Port& input = *std::ranges::find(signature.inputs, name, &Signature::Port::name);
    (input.many ? input.many->emplace_back() : *input.one) = path;
  }
  for (const Signature::Port& output : signature.outputs) {
    entry.outputs[output.name].file = output.name + std::string(output.kind.extension);
    *output.one = entry.path_of(output.name);
  }

  const auto start = std::chrono::steady_clock::now();
  run_explaining(*configured.stage, context);
  entry.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

  for (const Signature::Port& output : signature.outputs) {
    if (!fs::is_regular_file(*output.one)) throw Error("it did not write its output '{}'", output.name);
  }
  for (const auto& [metric, value] : context.findings.metrics) {
    if (!find_declared(signature, metric))
      throw Error("it gave the metric '{}' without declaring it", metric);
  }
  entry.findings = std::move(context.findings);
  return entry;
}

}  // namespace

Entry run_job(const Job& job, const Environment& environment, Cache& cache, const Progress& progress) {
  const std::string key = key_of(job.ingredients);
  const HeldFolder workplace(cache.workplace(key, job.nature));
  std::error_code ignored;
  try {
    // A second run that wants the same harvest has waited above, and need not repeat it.
    std::optional<Entry> entry = job.replace ? std::nullopt : cache.find(key, job.nature);
    if (!entry) {
      entry = compute(job, configure_as_planned(job, environment, cache), workplace.path(), progress);
      configure_as_planned(job, environment, cache);
      entry = cache.publish(key, job.nature, *std::move(entry), job.replace);
    }
    fs::remove_all(workplace.path(), ignored);
    return *std::move(entry);
  } catch (...) {
    if (job.nature != Nature::source) fs::remove_all(workplace.path(), ignored);
    throw;
  }
}

}  // namespace roomlab::engine
