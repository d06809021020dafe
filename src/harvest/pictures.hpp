#pragma once

#include "harvest/http.hpp"
#include "harvest/snapshot.hpp"
#include "roomlab/harvest/harvest.hpp"

namespace roomlab::harvest {

/// Pictures are shrunk to this before they are stored.
inline constexpr int kLongestSide = 640;

struct PictureSource {
  const NetworkOptions& network;
  const std::string& contact;
  int connections;
  Pacer* pacer;  ///< Null if pictures do not count against the service's limit.
};

/// Downloads the sets of Espinace et al., section 4.4: for each scene and object, `query.pictures`
/// photos of the scene with the object's tag and as many without, and as many of each object in any
/// place. Another photo stands in for one that fails or is a copy.
void download_pictures(Snapshot& snapshot, const Query& query, const PictureSource& source,
                       const Progress& progress);

}  // namespace roomlab::harvest
