#include "roomlab/engine/schedule.hpp"

#include <algorithm>
#include <array>

namespace roomlab::engine {
namespace {

/// A path in the cache tells the user nothing. The name of their own file, or else of the output, does.
std::string name_for_user(const Task& task, const std::string& output) {
  if (task.type->name != "file") return task.stage + "." + output;
  return *std::ranges::find(task.options, "path", &Setting::key)->value.as<std::string>();
}

}  // namespace

std::string_view name_of(Outcome::Status status) {
  constexpr std::array kNames{"pending", "cached", "computed", "failed", "refused", "skipped"};
  return kNames.at(static_cast<std::size_t>(status));
}

Schedule::Schedule(const Plan& plan, Cache& cache, Observer& observer, bool refresh)
    : plan_(plan),
      cache_(cache),
      observer_(observer),
      refresh_(refresh),
      outcomes_(plan.tasks.size()),
      readers_(plan.tasks.size()) {
  for (std::size_t task = 0; task < plan.tasks.size(); ++task) {
    waiting_for_.push_back(plan.tasks[task].inputs.size());
    for (const auto& [input, source] : plan.tasks[task].inputs) readers_[source.task].push_back(task);
  }
}

Schedule::Tasks Schedule::first() const {
  Tasks tasks;
  for (std::size_t task = 0; task < plan_.tasks.size(); ++task) {
    if (plan_.tasks[task].inputs.empty()) tasks.push_back(task);
  }
  return tasks;
}

std::optional<Job> Schedule::start(std::size_t task) {
  const Task& planned = plan_.tasks[task];
  Outcome& outcome = outcomes_[task];
  outcome.ingredients = planned.ingredients;
  std::vector<std::pair<std::string, std::string>> inputs;
  for (const auto& [input, source] : planned.inputs) {
    const std::optional<Entry>& entry = outcomes_[source.task].entry;
    if (!entry) {
      settle(task, Outcome::Status::skipped);
      return std::nullopt;
    }
    inputs.emplace_back(input, entry->path_of(source.output));
    outcome.ingredients["input " + input] += entry->outputs.at(source.output).hash;
  }

  const bool replace = planned.nature == Nature::source && refresh_;
  if (!replace) outcome.entry = cache_.find(key_of(outcome.ingredients), planned.nature);
  if (outcome.entry) {
    settle(task, Outcome::Status::cached);
    return std::nullopt;
  }
  const auto seed = static_cast<std::uint64_t>(planned.seed.value_or(0));
  return Job{planned.type->name,
             planned.place,
             std::filesystem::current_path(),
             planned.nature,
             planned.options,
             inputs,
             seed,
             outcome.ingredients,
             replace};
}

void Schedule::succeed(std::size_t task, Entry entry) {
  outcomes_[task].entry = std::move(entry);
  settle(task, Outcome::Status::computed);
}

void Schedule::fail(std::size_t task, const std::exception& error) {
  std::string& message = outcomes_[task].error = error.what();
  for (const auto& [input, source] : plan_.tasks[task].inputs) {
    const std::string path = outcomes_[source.task].entry->path_of(source.output);
    const std::size_t at = message.find(path);
    if (at != std::string::npos)
      message.replace(at, path.size(), name_for_user(plan_.tasks[source.task], source.output));
  }
  settle(task, dynamic_cast<const InputError*>(&error) ? Outcome::Status::refused : Outcome::Status::failed);
}

void Schedule::settle(std::size_t task, Outcome::Status status) {
  outcomes_[task].status = status;
  observer_.finished(task, outcomes_[task]);
}

Schedule::Tasks Schedule::release(std::size_t task) {
  const std::scoped_lock lock(mutex_);
  Tasks ready;
  for (const std::size_t reader : readers_[task]) {
    if (--waiting_for_[reader] == 0) ready.push_back(reader);
  }
  return ready;
}

}  // namespace roomlab::engine
