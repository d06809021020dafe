#pragma once

// From files as they are published to the layouts that the manifests describe. All throw InputError.

#include <filesystem>
#include <vector>

#include "roomlab/core/parallel.hpp"

namespace roomlab::harvest {

/// Unpacks a zip or tar archive. It refuses paths that would leave the folder, and makes no links.
void unpack_archive(const std::filesystem::path& archive, const std::filesystem::path& folder,
                    const Progress& progress = {});

/// For each frame in NYU's splits.mat, whether it trains.
std::vector<bool> read_nyu_split(const std::filesystem::path& splits);

/// Turns nyu_depth_v2_labeled.mat into frames.csv, objects.json, rgb/ and depth/, at half size. It
/// holds only a few frames in memory.
void convert_nyu(const std::filesystem::path& labelled, const std::filesystem::path& splits,
                 const std::filesystem::path& folder, const Progress& progress = {});

/// Turns index_ade20k.mat into JSON Lines: for each photo, its scene and then its objects.
void convert_ade20k(const std::filesystem::path& index, const std::filesystem::path& lines);

}  // namespace roomlab::harvest
