#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "roomlab/engine/environment.hpp"
#include "roomlab/engine/file_hashes.hpp"
#include "roomlab/engine/stage.hpp"

namespace roomlab::engine {

/// All that decides a stage's result, by readable names such as "option rounds", "input train",
/// "data" and "code of detect". The cache key is a hash of these; their differences explain a rerun.
using Ingredients = std::map<std::string, std::string>;

/// An ingredient that only serves to make a key new, so that no earlier result is used.
inline constexpr auto kOccasion = "occasion";

/// A stage whose options are set and checked. The signature refers to the stage's fields.
struct ConfiguredStage {
  std::unique_ptr<Stage> stage;
  std::unique_ptr<Signature> signature;
  Ingredients ingredients{};  ///< All but the inputs and the seed.
};

/// A stage of this type as it is before any option is set.
ConfiguredStage describe(const StageType& type);

/// The inputs, options and metrics of a type.
const Signature& signature_of(const StageType& type);

/// Throws InputError for an unknown key or a bad value. `place` is blamed for what is missing.
ConfiguredStage configure(const StageType& type, const std::vector<Setting>& options, const Place& place,
                          const Environment& environment, FileHashes& hashes);

/// Fills options from a TOML file such as a manifest, outside any run.
void read_options(const std::filesystem::path& file, OptionList& options, const Environment& environment);

}  // namespace roomlab::engine
