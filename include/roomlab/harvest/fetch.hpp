#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "roomlab/corpus/manifest.hpp"
#include "roomlab/harvest/network.hpp"

namespace roomlab::harvest {

struct FetchOptions {
  std::vector<std::filesystem::path> own_files{};  ///< Downloads that the user already has.
  NetworkOptions network{};
  /// Told what is being done, and how much of it is done, from 0 to 1. It may be empty.
  std::function<void(const std::string& step, double done)> report{};
};

/// Downloads and checks the manifest's files, and unpacks them. The root appears complete or not at
/// all, and the same call resumes after an interruption.
void fetch(const corpus::Manifest& manifest, const FetchOptions& options);

}  // namespace roomlab::harvest
