#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "roomlab/corpus/listing.hpp"

namespace roomlab::corpus {

/// Finds the pictures that annotation files speak of. Tools record paths from the annotator's
/// machine, and people move and rename both kinds of file, so the search goes by name.
class PictureFinder {
 public:
  PictureFinder(std::filesystem::path root, const std::vector<std::filesystem::path>& files);

  /// The picture that a file of many annotations calls `written`, or where it should have been.
  std::filesystem::path named(std::string_view written, const std::filesystem::path& annotation) const;

  /// The picture of a file that annotates one: its namesake, or else the one that it names.
  std::filesystem::path of(const std::filesystem::path& annotation, std::string_view written) const;

 private:
  std::filesystem::path nearest(const std::filesystem::path& stem, const std::string& ending,
                                const std::filesystem::path& annotation) const;

  std::filesystem::path root_;
  std::multimap<std::filesystem::path, std::filesystem::path> by_stem_;
};

}  // namespace roomlab::corpus
