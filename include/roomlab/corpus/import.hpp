#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "roomlab/core/parallel.hpp"
#include "roomlab/corpus/manifest.hpp"
#include "roomlab/corpus/store.hpp"

namespace roomlab::corpus {

/// The formats that `import_corpus` reads.
std::vector<std::string> format_names();

/// Reads the files under the manifest's root into a corpus. A frame whose pictures cannot be used is
/// left out and listed in the corpus; a fault in the annotations or the manifest throws InputError.
/// Returns warnings about the manifest.
std::vector<std::string> import_corpus(const Manifest& manifest, const std::filesystem::path& output,
                                       const Progress& progress = {});

/// Checks the bytes of a picture file, and shrinks it if need be. Throws BadFrame, naming `source`.
EncodedFrame import_picture(std::string bytes, const std::string& source, int max_side);

}  // namespace roomlab::corpus
