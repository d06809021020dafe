#include "roomlab/engine/plan.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_map>

#include "engine/metric_names.hpp"
#include "engine/wiring.hpp"
#include "roomlab/engine/cache.hpp"
#include "roomlab/engine/slurm.hpp"

namespace roomlab::engine {
namespace {

constexpr std::size_t kMostPlannedStages = 1'000'000;

/// Adds the cells of a sweep one by one, sharing every task that an earlier cell already needs.
class Planner {
 public:
  Planner(const Experiment& experiment, const Environment& environment, FileHashes& hashes)
      : experiment_(experiment), environment_(environment), hashes_(hashes) {}

  void add_variant(std::size_t variant) {
    std::vector<Setting> overrides = experiment_.settings;
    std::ranges::copy(experiment_.variants[variant].settings, std::back_inserter(overrides));
    const Place top{experiment_.file, 1};
    const std::vector<Instance> instances = expand(experiment_.pipeline, overrides, top);
    if (instances.size() * experiment_.variants.size() * experiment_.seeds.size() > kMostPlannedStages) {
      throw top.error("the sweep has more than the limit of {} stages", kMostPlannedStages);
    }
    std::vector<const Prototype*> prototypes;
    std::vector<const Signature*> signatures;
    for (const Instance& instance : instances) {
      prototypes.push_back(&prototype(instance));
      signatures.push_back(prototypes.back()->configured.signature.get());
    }
    const Wiring wiring(instances, signatures);
    for (const std::int64_t seed : experiment_.seeds)
      add_cell({variant, seed}, instances, prototypes, wiring);
  }

  Plan finish() {
    label_tasks();
    return std::move(plan_);
  }

 private:
  /// A stage's options, checked and hashed once however many cells repeat them.
  struct Prototype {
    Task task;
    ConfiguredStage configured;
    std::string key;
  };

  const Prototype& prototype(const Instance& instance) {
    const Signature& signature = signature_of(*instance.type);
    Task task{
        .stage = instance.name, .place = instance.place, .type = instance.type, .nature = signature.nature};
    std::string written = instance.name;
    for (const Setting& setting : instance.settings) {
      if (std::ranges::count(signature.inputs, setting.key, &Signature::Port::name) > 0) continue;
      task.options.push_back(setting);
      written += fmt::format("\n{} {}={}", setting.place.file, setting.key, to_string(setting.value));
    }
    if (const auto known = prototypes_.find(written); known != prototypes_.end()) return known->second;

    ConfiguredStage configured = configure(*task.type, task.options, task.place, environment_, hashes_);
    task.ingredients = std::move(configured.ingredients);
    std::string key = key_of(task.ingredients);
    return prototypes_[written] = {std::move(task), std::move(configured), std::move(key)};
  }

  void add_cell(SweepCell cell, const std::vector<Instance>& instances,
                const std::vector<const Prototype*>& prototypes, const Wiring& wiring) {
    std::vector<std::size_t> task_of(instances.size());
    for (const std::size_t i : wiring.order()) {
      const Prototype& shared = *prototypes[i];
      const bool uses_seed = shared.configured.signature->uses_seed;
      std::string identity = fmt::format("{} {}", shared.key, uses_seed ? cell.seed : 0);
      std::vector<std::pair<std::string, Source>> inputs;
      for (const Wiring::Edge& edge : wiring.inputs_of(i)) {
        inputs.emplace_back(edge.input, Source{task_of[edge.from], edge.output});
        identity += fmt::format(" {}={}.{}", edge.input, task_of[edge.from], edge.output);
      }
      const auto [known, is_new] = tasks_.try_emplace(identity, plan_.tasks.size());
      if (is_new) {
        Task& task = plan_.tasks.emplace_back(shared.task);
        task.inputs = std::move(inputs);
        if (uses_seed) task.ingredients["seed"] = fmt::to_string(*(task.seed = cell.seed));
      }
      task_of[i] = known->second;
    }
    for (std::size_t i = 0; i < instances.size(); ++i) {
      cell.members.push_back({instances[i].name, instances[i].report_as, task_of[i]});
    }
    for (const Setting& file : experiment_.exports) {
      if (file.key.starts_with('.') || file.key.find('/') != std::string::npos) {
        throw file.place.error("'{}' must be a plain file name", file.key);
      }
      const Wiring::Edge edge = wiring.resolve(to_label(file.value), file.place);
      cell.exports.emplace_back(file.key, Source{task_of[edge.from], edge.output});
    }
    plan_.cells.push_back(std::move(cell));
  }

  /// Names a task's variant unless all variants use it, and its seed unless all seeds do.
  void label_tasks() {
    std::vector<const SweepCell*> first(plan_.tasks.size());
    std::vector<std::set<std::size_t>> variants(plan_.tasks.size());
    std::vector<bool> spans_seeds(plan_.tasks.size(), experiment_.seeds.size() == 1);
    for (const SweepCell& cell : plan_.cells) {
      for (const SweepCell::Member& member : cell.members) {
        if (!first[member.task]) first[member.task] = &cell;
        variants[member.task].insert(cell.variant);
        if (cell.seed != first[member.task]->seed) spans_seeds[member.task] = true;
      }
    }
    for (std::size_t i = 0; i < plan_.tasks.size(); ++i) {
      std::vector<std::string> marks;
      if (variants[i].size() < experiment_.variants.size())
        marks.push_back(experiment_.variants[first[i]->variant].label());
      if (!spans_seeds[i]) marks.push_back(fmt::format("seed {}", first[i]->seed));
      Task& task = plan_.tasks[i];
      task.label = marks.empty() ? task.stage : fmt::format("{} [{}]", task.stage, fmt::join(marks, ", "));
    }
  }

  const Experiment& experiment_;
  const Environment& environment_;
  FileHashes& hashes_;
  Plan plan_;
  std::unordered_map<std::string, Prototype> prototypes_;
  std::unordered_map<std::string, std::size_t> tasks_;
};

}  // namespace

Plan make_plan(const Experiment& experiment, const Environment& environment, FileHashes& hashes) {
  Planner planner(experiment, environment, hashes);
  for (std::size_t variant = 0; variant < experiment.variants.size(); ++variant) planner.add_variant(variant);
  Plan plan = planner.finish();
  check_metric_names(experiment, plan);
  sbatch_options(experiment, plan);
  return plan;
}

}  // namespace roomlab::engine
