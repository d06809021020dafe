#include "roomlab/harvest/harvest.hpp"

#include <utility>

#include "harvest/pictures.hpp"
#include "harvest/service.hpp"
#include "harvest/words.hpp"

namespace roomlab::harvest {
namespace {

/// Stores pages of one word's search until it has `limit` photos or there are no more.
void search_word(const Service& service, Api& api, const SearchRequest& request, int limit,
                 Snapshot& snapshot, const Progress& progress) {
  constexpr int kMostIdlePages = 50;
  const std::string& word = request.words.front();
  const WordMatcher matcher(request.query);
  int idle_pages = 0;
  for (SearchState state = snapshot.search(word); state.cursor && state.found < limit;) {
    Page page = service.read_page(api, request, *state.cursor);
    for (Photo& photo : page.photos) photo.tags = matcher.with_words(photo.tags);
    snapshot.add_page(word, page, limit);
    const int before = std::exchange(state, snapshot.search(word)).found;
    idle_pages = state.found == before ? idle_pages + 1 : 0;
    if (idle_pages == kMostIdlePages) throw Transient("its pages go on and on, with nothing new in them");
    progress(static_cast<double>(state.found) / limit);
  }
}

}  // namespace

void harvest(const Query& query, const Credentials& credentials, const NetworkOptions& network,
             const std::filesystem::path& path, const Progress& progress) {
  query.check();
  const Service& service = query.service == Query::Service::flickr ? kFlickr : kCommons;
  service.check_credentials(credentials);
  Snapshot snapshot = Snapshot::resume(path, service.name, query.scenes, query.objects);
  Pacer pacer(network.requests_per_minute.value_or(service.requests_per_minute));
  Api api(query.endpoint.empty() ? service.endpoint : query.endpoint, network, credentials.contact, pacer);

  // For the progress shown, pictures are taken to be half of the work.
  const double records = static_cast<double>(query.records) * query.scenes.size() +
                         static_cast<double>(query.object_records) * query.objects.size();
  const double work = query.pictures > 0 ? 2 * records : records;
  double done = 0;
  const auto part_of = [&](double size) -> Progress {
    return [&, size, start = std::exchange(done, done + size)](double share) {
      if (progress) progress((start + share * size) / work);
    };
  };
  try {
    for (const auto& [words, limit] :
         {std::pair{query.scenes, query.records}, {query.objects, query.object_records}}) {
      for (const std::string& word : words) {
        search_word(service, api, {query, credentials, spellings_of(word, query.aliases)}, limit, snapshot,
                    part_of(limit));
      }
    }
    if (query.pictures > 0) {
      const PictureSource source{network, credentials.contact,
                                 network.connections.value_or(service.connections),
                                 service.paces_pictures ? &pacer : nullptr};
      download_pictures(snapshot, query, source, part_of(records));
    }
  } catch (const Transient& failure) {
    throw Error("{} keeps failing: {}; what has come is kept, and the same command goes on from there",
                service.name, failure.what());
  } catch (const Refused& refusal) {
    throw Error("{} refuses the search: {}", service.name, refusal.what());
  }
  snapshot.finish();
}

}  // namespace roomlab::harvest
