#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

#include <filesystem>
#include <functional>

#include "harvest/photo.hpp"

namespace roomlab::harvest {

/// How far the search for one word has come.
struct SearchState {
  std::optional<std::string> cursor{};  ///< Empty at the start; none at the end.
  int found = 0;
};

/// How a picture's download ended.
struct PictureResult {
  std::string photo{};
  std::string bytes{};
  std::string failure{};
  bool may_pass = false;  ///< The failure was a time-out or the like, so a resumed harvest tries again.
};

struct StoredPhoto : Photo {
  bool is_scene_sample = false;  ///< A scene's search found it, so it is a fair sample for priors.
  bool has_picture = false;
  bool has_failed = false;
  bool is_copy = false;  ///< An earlier photo has the same picture.
};

/// A harvest's file. Each change is one transaction, so whatever stops the process, a page's photos
/// and the cursor after them are stored together or not at all.
class Snapshot {
 public:
  /// Opens the file for a harvest, making it if need be.
  static Snapshot resume(const std::filesystem::path& path, const std::string& service,
                         const std::vector<std::string>& scenes, const std::vector<std::string>& objects);
  /// Opens a finished harvest for reading. Throws InputError for any other file.
  static Snapshot open(const std::filesystem::path& path);

  SearchState search(const std::string& word) const;
  /// Stores the photos that this search had not found before, until it has `limit`.
  void add_page(const std::string& word, const Page& page, int limit);
  void add_pictures(const std::vector<PictureResult>& results);
  void finish();

  std::string service() const;
  std::string date() const;
  std::vector<std::string> words(const char* kind) const;
  /// Visits the photos in the order in which they were found.
  void each_photo(const std::function<void(StoredPhoto&)>& visit) const;
  std::string picture(const std::string& photo) const;

 private:
  Snapshot(const std::filesystem::path& path, int flags);
  std::string about(const char* column) const;

  SQLite::Database database_;
};

}  // namespace roomlab::harvest
