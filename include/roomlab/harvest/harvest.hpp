#pragma once

// Tagged photos from the web (Espinace et al., sections 4.3 and 4.4). A harvest fills a snapshot, a
// SQLite file of all that the service said, and corpora are made from the snapshot offline.

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "roomlab/core/parallel.hpp"
#include "roomlab/corpus/aliases.hpp"
#include "roomlab/harvest/network.hpp"

namespace roomlab::harvest {

/// What to ask for. It names a snapshot, so it holds no secret.
struct Query {
  enum class Service { commons, flickr };
  enum class Licences { open, any };

  Service service = Service::commons;
  std::string endpoint{};
  std::vector<std::string> scenes{};
  std::vector<std::string> objects{};
  corpus::Aliases aliases{};
  int records = 5000;
  int object_records = 200;
  int pictures = 0;
  double picture_megabytes = 5;
  Licences licences = Licences::open;

  void describe(OptionList& list);
  /// Throws InputError if the options do not fit together.
  void check() const;
};

/// Who is asking.
struct Credentials {
  std::string flickr_key{};
  std::string contact{};  ///< An e-mail or web address, which Wikimedia requires of every program.

  /// From FLICKR_API_KEY and ROOMLAB_CONTACT.
  static Credentials from_environment();
};

/// Fills the snapshot at `path`, or goes on where a harvest of the same query stopped. Throws
/// InputError if the credentials are missing or refused, and Error if the service stays out of reach.
void harvest(const Query& query, const Credentials& credentials, const NetworkOptions& network,
             const std::filesystem::path& path, const Progress& progress = {});

struct Yield {
  /// For one scene: its records, and for each object how many of its pictures have that tag.
  struct Scene {
    std::string name{};
    std::int64_t records = 0;
    std::int64_t pictures = 0;
    std::vector<std::int64_t> pictures_with{};
  };

  std::string service{};
  std::string date{};  ///< The day, in UTC, on which the harvest ended.
  std::vector<std::string> objects{};
  std::vector<Scene> scenes{};
  std::int64_t records = 0;
  std::int64_t over_owner_cap = 0;
  std::int64_t pictures = 0;
  std::int64_t failed_pictures = 0;
};

/// Writes the photos found under the scenes' words as tag records, with at most `per_owner` of one
/// owner (0 for all), and the downloaded photos as frames with tags. Copies of a picture count once.
Yield write_corpora(const std::filesystem::path& snapshot, int per_owner, const std::filesystem::path& tags,
                    const std::filesystem::path& pictures);

}  // namespace roomlab::harvest
