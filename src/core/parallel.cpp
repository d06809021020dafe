#include "roomlab/core/parallel.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <exception>
#include <mutex>

namespace roomlab {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body, const Progress& progress) {
  std::atomic<std::size_t> done = 0;
  std::atomic<std::size_t> first_failed = count;
  std::exception_ptr failure;
  std::mutex failure_mutex;
  const auto run = [&](std::size_t i) {
    if (i > first_failed) return;
    try {
      body(i);
    } catch (...) {
      const std::scoped_lock lock(failure_mutex);
      if (i < first_failed) {
        first_failed = i;
        failure = std::current_exception();
      }
    }
    if (progress) progress(static_cast<double>(++done) / static_cast<double>(count));
  };
  // Isolation keeps a thread that waits here from starting unrelated work, such as a whole stage.
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, run); });
  if (failure) std::rethrow_exception(failure);
}

void with_threads(int threads, const std::function<void()>& body) {
  tbb::task_arena(threads > 0 ? threads : tbb::task_arena::automatic).execute(body);
}

}  // namespace roomlab
