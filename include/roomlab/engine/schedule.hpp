#pragma once

#include <cstddef>
#include <exception>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "roomlab/engine/job.hpp"
#include "roomlab/engine/plan.hpp"

namespace roomlab::engine {

/// What became of a task.
struct Outcome {
  enum class Status {
    pending,
    cached,
    computed,
    failed,
    refused,  ///< It failed on the user's input.
    skipped,  ///< A task that it reads failed.
  };

  Status status = Status::pending;
  Ingredients ingredients{};
  std::optional<Entry> entry{};
  std::string error{};
};

std::string_view name_of(Outcome::Status status);

/// Told of a run's course, from any thread.
class Observer {
 public:
  virtual ~Observer() = default;
  virtual void started(std::size_t /*task*/) {}
  virtual void advanced(std::size_t /*task*/, double /*done*/) {}
  virtual void finished(std::size_t /*task*/, const Outcome& /*outcome*/) {}
};

/// The bookkeeping that all executors share: which tasks are ready, and what became of the others.
/// It is safe to use from several threads.
class Schedule {
 public:
  using Tasks = std::vector<std::size_t>;

  /// With `refresh`, sources take a new snapshot.
  Schedule(const Plan& plan, Cache& cache, Observer& observer, bool refresh = false);

  /// The tasks that read no other.
  Tasks first() const;

  /// Starts a ready task. Returns its job, or nothing if the cache or a failure upstream settled it.
  std::optional<Job> start(std::size_t task);
  void succeed(std::size_t task, Entry entry);
  void fail(std::size_t task, const std::exception& error);

  /// To be called once for each settled task. Returns those that are ready as a result.
  Tasks release(std::size_t task);

  const Plan& plan() const { return plan_; }
  Observer& observer() const { return observer_; }
  const std::vector<Outcome>& outcomes() const { return outcomes_; }

 private:
  void settle(std::size_t task, Outcome::Status status);

  const Plan& plan_;
  Cache& cache_;
  Observer& observer_;
  bool refresh_;
  std::vector<Outcome> outcomes_;
  std::vector<Tasks> readers_;
  std::vector<std::size_t> waiting_for_;
  std::mutex mutex_;
};

/// Settles one ready task in this process.
void run_here(Schedule& schedule, std::size_t task, const Environment& environment, Cache& cache);

/// Runs every task in this process, on the threads that the caller's TBB arena allows. Timed stages
/// run one at a time, after the others.
void run_locally(Schedule& schedule, const Environment& environment, Cache& cache);

}  // namespace roomlab::engine
