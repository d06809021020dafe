#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "roomlab/engine/configure.hpp"
#include "roomlab/engine/experiment.hpp"

namespace roomlab::engine {

/// An output of an earlier task.
struct Source {
  std::size_t task = 0;
  std::string output{};
};

/// One stage to compute, however many cells of the sweep need it.
struct Task {
  std::string label{};  ///< The stage's name, with the variant and seed where they set it apart.
  std::string stage{};
  Place place{};
  const StageType* type = nullptr;
  Nature nature = Nature::pure;
  std::vector<Setting> options{};
  std::vector<std::pair<std::string, Source>> inputs{};  ///< By input; a list has several entries.
  std::optional<std::int64_t> seed{};
  Ingredients ingredients{};  ///< All but the inputs, which are known only once they are computed.
};

/// One variant with one seed.
struct SweepCell {
  struct Member {
    std::string stage;
    std::string report_as;
    std::size_t task;
  };

  std::size_t variant = 0;
  std::int64_t seed = 0;
  std::vector<Member> members{};
  std::vector<std::pair<std::string, Source>> exports{};  ///< By file name.
};

struct Plan {
  std::vector<Task> tasks{};  ///< Each comes after those it reads.
  std::vector<SweepCell> cells{};
};

/// Checks the whole experiment, and does no work beyond hashing its data. Throws InputError.
Plan make_plan(const Experiment& experiment, const Environment& environment, FileHashes& hashes);

}  // namespace roomlab::engine
