#pragma once

// Tag records: photos known only by their words, from which priors are counted.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "roomlab/corpus/aliases.hpp"
#include "roomlab/corpus/store.hpp"

namespace roomlab::corpus {

struct TagCorpus {
  using Visitor = std::function<void(std::span<const int> tags)>;

  std::vector<std::string> tags{};     ///< Each once, however it was spelled. Search with find_label.
  std::vector<std::int64_t> counts{};  ///< How many records have each tag.
  std::int64_t size = 0;
  /// Calls the visitor for each record in turn, with indices into `tags`, ascending and distinct.
  /// Records are streamed from the file, so memory does not grow with their number.
  std::function<void(const Visitor&)> scan{};
};

/// The tag records of a corpus. In a corpus of frames, each frame stands as a record of its scene,
/// its objects and its tags; if the corpus is split, only training frames do.
TagCorpus open_tags(const std::filesystem::path& path);

/// A record on its way into a corpus. Only `tags` may not be left empty.
struct TagRecord {
  std::string_view id{};
  std::vector<std::string_view> tags{};
  std::string_view owner{};
  std::string_view licence{};
  std::string_view address{};
};

/// Writes a corpus of tag records. The file is not a corpus until `finish` has returned.
class TagWriter {
 public:
  enum class Outcome { stored, repeated_id, over_owner_cap };

  /// Keeps the first `per_owner` records of each owner, or all if that is 0. One person's hundreds
  /// of photos with the same tags would otherwise skew the counts.
  explicit TagWriter(const std::filesystem::path& path, const Aliases& aliases = {}, int per_owner = 0);
  ~TagWriter();

  Outcome add(const TagRecord& record);
  void finish(const std::vector<Skipped>& skipped = {});

 private:
  struct Tables;
  std::unique_ptr<Tables> tables_;
};

}  // namespace roomlab::corpus
