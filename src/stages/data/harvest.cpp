#include "roomlab/harvest/harvest.hpp"

#include <utility>

#include "stages/data/kinds.hpp"

namespace roomlab::stages {
namespace {

struct HarvestPhotos : Stage {
  harvest::Query query;
  harvest::NetworkOptions stated_network;
  harvest::NetworkOptions network;
  Path snapshot;

  void describe(Signature& signature) override {
    query.describe(signature.options);
    signature.options.group("network", stated_network);
    signature.output("snapshot", snapshot, kSnapshot,
                     "Photos with their tags, licences and authors, and any pictures.");
    signature.nature = engine::Nature::source;
  }

  void prepare(Preparation& /*preparation*/) override {
    query.check();
    // The key is taken next. It sees the defaults, so that more patience resumes the same harvest.
    network = std::exchange(stated_network, {});
  }

  void run(Context& context) const override {
    const Path draft = context.workspace / "snapshot.sqlite";
    harvest::harvest(query, harvest::Credentials::from_environment(), network, draft, context.progress);
    std::filesystem::copy_file(draft, snapshot);  // The draft must last until the result is published.
  }
};

const Registration<HarvestPhotos> kHarvestPhotos(
    "harvest",
    "Searches Wikimedia Commons or Flickr for photos of scenes and objects (Espinace et al., section 4.3).");

}  // namespace
}  // namespace roomlab::stages
