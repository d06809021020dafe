#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "roomlab/engine/document.hpp"

namespace roomlab::engine {

/// The folders that a run works with. None of them is part of any cache key.
struct Environment {
  std::filesystem::path data{};      ///< Corpora. It may be empty.
  std::filesystem::path cache{};     ///< Stage results, harvests and the ledger.
  std::filesystem::path built_in{};  ///< Holds the experiments, pipelines and corpora that come with roomlab.

  /// The TOML file that `name` stands for. A name ending in .toml is a path. Any other is looked up
  /// in the `shelf` folder ("pipelines") of each folder above `place`, and then among the built-in ones.
  std::filesystem::path find(std::string_view shelf, const std::string& name, const Place& place) const;

  /// The names that `find` knows, in order: those on the shelves, and in the shelves' own folders.
  std::vector<std::string> names(std::string_view shelf, const Place& place) const;

  /// A path as written at `place`: beside that file if it exists there, or else under the data folder.
  std::filesystem::path resolve(const std::filesystem::path& path, const Place& place) const;
};

std::string host_name();

}  // namespace roomlab::engine
