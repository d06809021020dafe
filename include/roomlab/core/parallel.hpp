#pragma once

#include <cstddef>
#include <functional>
#include <type_traits>
#include <vector>

namespace roomlab {

/// Told how much of a long job is done, from 0 to 1. It may be empty, and is called from any thread.
using Progress = std::function<void(double done)>;

/// Calls body(0) ... body(count - 1) on the threads that the caller's TBB arena allows. If bodies
/// throw, the exception of the lowest index is rethrown, whatever the number of threads.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body,
                  const Progress& progress = {});

/// The results of body(0) ... body(count - 1), in order. Reduce them in order afterwards, and the
/// total does not depend on scheduling.
template <class Body>
auto parallel_map(std::size_t count, const Body& body, const Progress& progress = {}) {
  using Result = std::invoke_result_t<Body, std::size_t>;
  static_assert(!std::is_same_v<Result, bool>, "the bits of a vector<bool> cannot be written in parallel");
  std::vector<Result> results(count);
  parallel_for(count, [&](std::size_t i) { results[i] = body(i); }, progress);
  return results;
}

/// Runs `body`, and all parallel work inside it, on at most this many threads.
void with_threads(int threads, const std::function<void()>& body);

}  // namespace roomlab
