#pragma once

// Who trains and who tests. Frames of one room are not independent, so rooms are what is divided.

#include <filesystem>
#include <string>
#include <vector>

#include "roomlab/core/options.hpp"
#include "roomlab/core/seed.hpp"
#include "roomlab/corpus/store.hpp"

namespace roomlab::corpus {

struct SplitOptions {
  enum class Others { drop, pool, train, keep };
  enum class Protocol { new_rooms, known_rooms };
  enum class FoldBy { room, frames };
  enum class Duplicates { refuse, drop };

  std::vector<std::string> scenes{};
  std::vector<std::string> objects{};
  Others others = Others::drop;
  std::string pool_name = "other";
  bool own_split = true;
  double test_share = 0.3;
  bool resample = false;
  int train_rooms = 0;
  int train_frames = 0;
  Protocol protocol = Protocol::new_rooms;
  double held_out = 0.1;
  int folds = 4;
  FoldBy fold_by = FoldBy::room;
  Duplicates duplicates = Duplicates::refuse;

  void describe(OptionList& list);
  /// Whether the seed matters.
  bool samples() const {
    return resample || train_rooms > 0 || train_frames > 0 || protocol == Protocol::known_rooms;
  }
};

struct Split {
  struct Member {
    Record record;  ///< With all its labels, as indices into the lists below, and its fold.
    const StoredCorpus* corpus;
    std::size_t index;

    const std::string& fingerprint() const { return corpus->fingerprints[index]; }
  };

  std::vector<std::string> scenes{};
  std::vector<std::string> objects{};
  std::vector<Member> members{};
  std::vector<std::string> warnings{};
};

/// Chooses classes, sides and folds. With `test_corpus`, test frames come from there. The result refers
/// to the corpora. Throws InputError for an unknown class, or a picture or room on both sides.
Split make_split(const StoredCorpus& corpus, const StoredCorpus* test_corpus, const SplitOptions& options,
                 Seed seed);

/// Writes the training frames; all frames, with test labels withheld; and all labels, with no pictures.
void write_split(const Split& split, const std::filesystem::path& train, const std::filesystem::path& frames,
                 const std::filesystem::path& truth);

}  // namespace roomlab::corpus
