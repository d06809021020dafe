#pragma once

// Time on the wall, for benchmarks.

#include <chrono>

#include "roomlab/core/error.hpp"
#include "support/support.hpp"

namespace roomlab::testing {

double seconds_taken(const auto& job) {
  const auto start = std::chrono::steady_clock::now();
  job();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Runs a program in a folder. Throws Error if it fails.
inline double seconds_of(const std::vector<std::string>& command, const Scratch& folder) {
  return seconds_taken([&] {
    const Exit exit = Child(command, folder.path()).wait();
    if (exit.code != 0) throw Error("{} failed:\n{}", command[0], exit.err);
  });
}

}  // namespace roomlab::testing
