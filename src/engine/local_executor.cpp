#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include "roomlab/engine/schedule.hpp"

namespace roomlab::engine {

void run_here(Schedule& schedule, std::size_t task, const Environment& environment, Cache& cache) {
  try {
    const std::optional<Job> job = schedule.start(task);
    if (!job) return;
    schedule.observer().started(task);
    const auto progress = [&](double done) { schedule.observer().advanced(task, done); };
    // A thread that waits inside one stage must not start another: both would hold their memory.
    schedule.succeed(
        task, tbb::this_task_arena::isolate([&] { return run_job(*job, environment, cache, progress); }));
  } catch (const std::exception& error) {
    schedule.fail(task, error);
  }
}

void run_locally(Schedule& schedule, const Environment& environment, Cache& cache) {
  const auto is_timed = [&](std::size_t task) { return schedule.plan().tasks[task].nature == Nature::timed; };
  tbb::task_group group;
  const std::function<void(const Schedule::Tasks&)> launch = [&](const Schedule::Tasks& ready) {
    for (const std::size_t task : ready) {
      if (is_timed(task)) continue;
      group.run([&, task] {
        run_here(schedule, task, environment, cache);
        launch(schedule.release(task));
      });
    }
  };
  launch(schedule.first());
  group.wait();

  for (std::size_t task = 0; task < schedule.plan().tasks.size(); ++task) {
    if (is_timed(task)) run_here(schedule, task, environment, cache);
  }
}

}  // namespace roomlab::engine
