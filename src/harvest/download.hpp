#pragma once

#include "roomlab/harvest/fetch.hpp"

namespace roomlab::harvest {

/// The last part of an address's path.
std::string file_name_of(const std::string& url);

/// Throws InputError unless the file has the hashes that the manifest gives.
void verify(const std::filesystem::path& file, const corpus::Download& download);

/// Gets a file from the first mirror that has it right, going on from what an earlier call left.
void download_file(const corpus::Download& download, const std::filesystem::path& file,
                   const FetchOptions& options);

}  // namespace roomlab::harvest
