#pragma once

#include <ctime>

namespace roomlab::stages {

/// The processor time that `work` takes, in milliseconds. Unlike the clock on the wall, it does not
/// count other programs. A timed stage runs alone, so it counts no other stage either.
double processor_milliseconds(const auto& work) {
  const std::clock_t before = std::clock();
  work();
  return 1000.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
}

}  // namespace roomlab::stages
