#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "roomlab/core/options.hpp"
#include "roomlab/corpus/aliases.hpp"
#include "roomlab/corpus/sensor.hpp"

namespace roomlab::corpus {

/// One file that `roomlab fetch` gets.
struct Download {
  std::vector<std::string> urls{};
  std::string sha256{};
  std::string md5{};

  void describe(OptionList& list);
};

/// A file under corpora/: where a corpus is, how to read it, and whose work it is.
struct Manifest {
  enum class Up { x, y, z, minus_x, minus_y, minus_z };

  std::string name{};
  std::string format{};
  std::filesystem::path root{};
  std::string source{};
  std::string licence{};
  std::string citation{};

  std::string annotations{};
  std::string images{};
  std::filesystem::path room_labels{};
  double max_time_gap = 0.02;
  Up world_up = Up::z;
  std::string tag_separators = ",;|";
  int per_owner = 0;
  Sensor sensor{};
  Aliases aliases{};

  std::map<std::string, Download> downloads{};
  std::string unpack = "archive";

  /// `formats` are the words that `format` may be.
  void describe(OptionList& list, const std::vector<std::string>& formats);
  /// The citation and licence in one line.
  std::string credit() const;
};

/// Throws InputError, naming the manifest's file, if its options do not fit together.
void check_manifest(const Manifest& manifest, const std::filesystem::path& file);

/// The message for a corpus that is not at its root.
std::string how_to_get(const Manifest& manifest, const std::filesystem::path& file);

}  // namespace roomlab::corpus
