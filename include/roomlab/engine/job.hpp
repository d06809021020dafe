#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "roomlab/engine/cache.hpp"

namespace roomlab {

void serialize(auto& archive, Value& value) { archive(value.data); }

}  // namespace roomlab

namespace roomlab::engine {

/// All that is needed to compute one stage, in this process or, as a file, in another.
struct Job {
  static constexpr auto kFileKind = "job";
  static constexpr int kFileVersion = 1;

  std::string type{};
  Place place{};
  std::string folder{};  ///< Where the run started, which the paths in `place` and `options` are relative to.
  Nature nature = Nature::pure;
  std::vector<Setting> options{};
  std::vector<std::pair<std::string, std::string>> inputs{};  ///< Input to path.
  std::uint64_t seed = 0;
  Ingredients ingredients{};
  bool replace = false;  ///< Take a new snapshot of a source that has one.

  void serialize(auto& archive) {
    archive(type, place, folder, nature, options, inputs, seed, ingredients, replace);
  }
};

/// Runs the stage and publishes its result. Throws what the stage throws, and leaves nothing behind.
Entry run_job(const Job& job, const Environment& environment, Cache& cache, const Progress& progress = {});

}  // namespace roomlab::engine
