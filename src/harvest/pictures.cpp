#include "harvest/pictures.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <ranges>
#include <span>
#include <tuple>

#include "roomlab/core/seed.hpp"
#include "roomlab/corpus/import.hpp"

namespace roomlab::harvest {
namespace {

/// The photos that could fill the sets: every owner's first, then every owner's second, and so on. The
/// order is fixed by the ids, and owes nothing to the service's ranking or to what has been downloaded.
std::vector<StoredPhoto> picture_candidates(const Snapshot& snapshot) {
  std::map<std::string, int> uploads;
  std::multimap<std::pair<int, std::uint64_t>, StoredPhoto> ranked;
  snapshot.each_photo([&](StoredPhoto& photo) {
    const std::pair rank(uploads[photo.owner]++, Seed{}.derive(photo.id).value);
    if (!photo.picture.empty() && !photo.has_failed && !photo.is_copy) ranked.emplace(rank, std::move(photo));
  });
  std::vector<StoredPhoto> photos;
  for (StoredPhoto& photo : ranked | std::views::values) photos.push_back(std::move(photo));
  return photos;
}

std::vector<Photo> pictures_still_wanted(const Snapshot& snapshot, const Query& query) {
  std::map<std::tuple<std::string, std::string, bool>, int> sizes;  // By scene, object and presence.
  std::vector<Photo> wanted;
  for (StoredPhoto& photo : picture_candidates(snapshot)) {
    const auto has = [&](const std::string& word) { return std::ranges::binary_search(photo.tags, word); };
    bool fills_a_set = false;
    const auto offer = [&](const std::string& scene, const std::string& object) {
      fills_a_set |= ++sizes[{scene, object, has(object)}] <= query.pictures;
    };
    for (const std::string& object : query.objects | std::views::filter(has)) offer("", object);
    for (const std::string& scene : query.scenes | std::views::filter(has)) {
      offer(scene, "");
      for (const std::string& object : query.objects) offer(scene, object);
    }
    if (fills_a_set && !photo.has_picture) wanted.push_back(std::move(photo));
  }
  return wanted;
}

PictureResult download_picture(const Photo& photo, const Query& query, const PictureSource& source,
                               Connection& connection) {
  PictureResult result{photo.id};
  try {
    with_retries(source.network, [&] {
      if (source.pacer) source.pacer->wait_for_turn();
      std::string bytes =
          connection.get(photo.picture, static_cast<std::size_t>(query.picture_megabytes * 1e6)).body;
      result.bytes = corpus::import_picture(std::move(bytes), photo.id, kLongestSide).colour;
    });
  } catch (const corpus::BadFrame& fault) {
    result.failure = fault.reason;
  } catch (const Refused& refusal) {
    result.failure = refusal.what();
  } catch (const Transient& failure) {
    result.failure = failure.what();
    result.may_pass = true;
  }
  return result;
}

/// The threads only wait for the network, so they are not among those that -j counts.
std::vector<PictureResult> download_batch(std::span<const Photo> photos, const Query& query,
                                          const PictureSource& source, std::vector<Connection>& connections) {
  std::vector<PictureResult> results(photos.size());
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> workers;
  workers.reserve(connections.size());
  for (Connection& connection : connections) {
    workers.push_back(std::async(std::launch::async, [&] {
      for (std::size_t i = next++; i < photos.size(); i = next++)
        results[i] = download_picture(photos[i], query, source, connection);
    }));
  }
  for (std::future<void>& worker : workers) worker.get();
  return results;
}

}  // namespace

void download_pictures(Snapshot& snapshot, const Query& query, const PictureSource& source,
                       const Progress& progress) {
  constexpr int kFailuresInARow = 8;  // Then it is the network that has failed, and not the pictures.
  std::vector<Connection> connections;
  connections.reserve(source.connections);
  for (int i = 0; i < source.connections; ++i) connections.emplace_back(source.network, source.contact);
  const std::size_t batch = 8 * connections.size();
  int failures = 0;
  double done = 0;
  for (std::vector<Photo> wanted; !(wanted = pictures_still_wanted(snapshot, query)).empty();) {
    for (std::span<const Photo> rest = wanted; !rest.empty();) {
      const auto results =
          download_batch(rest.first(std::min(batch, rest.size())), query, source, connections);
      snapshot.add_pictures(results);
      for (const PictureResult& result : results) {
        failures = result.may_pass ? failures + 1 : 0;
        if (failures == kFailuresInARow) throw Transient("no picture arrives: " + result.failure);
      }
      rest = rest.subspan(results.size());
      done += static_cast<double>(results.size());
      if (progress) progress(done / (done + static_cast<double>(rest.size())));
    }
  }
}

}  // namespace roomlab::harvest
