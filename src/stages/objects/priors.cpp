#include "roomlab/scene/priors.hpp"

#include <fmt/ranges.h>

#include <unordered_set>

#include "roomlab/core/error.hpp"
#include "roomlab/core/labels.hpp"
#include "roomlab/core/model_file.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/corpus/store.hpp"
#include "roomlab/corpus/tags.hpp"
#include "stages/objects/kinds.hpp"

namespace roomlab::stages {
namespace {

/// For each tag, the word that it is, or -1.
std::vector<int> words_by_tag(const corpus::TagCorpus& tags, const std::vector<std::string>& words) {
  std::unordered_map<std::string, int> numbers;
  for (int word = 0; word < std::ssize(words); ++word) numbers.emplace(label_key(words[word]), word);
  std::vector<int> meanings(tags.tags.size(), -1);
  for (std::size_t tag = 0; tag < meanings.size(); ++tag) {
    const auto found = numbers.find(label_key(tags.tags[tag]));
    if (found != numbers.end() && tags.counts[tag] > 0) meanings[tag] = found->second;
  }
  return meanings;
}

/// The objects of each scene's photos. A photo tagged with two scenes counts for both.
std::vector<std::vector<scene::ObjectSet>> photos_by_scene(const corpus::TagCorpus& tags,
                                                           const scene::Priors& names) {
  const std::vector<int> scene_of = words_by_tag(tags, names.scenes);
  const std::vector<int> object_of = words_by_tag(tags, names.objects);
  std::vector<std::vector<scene::ObjectSet>> photos(names.scenes.size());
  tags.scan([&](std::span<const int> record) {
    scene::ObjectSet objects;
    for (const int tag : record) {
      if (object_of[tag] >= 0) objects.set(object_of[tag]);
    }
    for (const int tag : record) {
      if (scene_of[tag] >= 0) photos[scene_of[tag]].push_back(objects);
    }
  });
  return photos;
}

/// A complaint for each word that no record has.
std::vector<std::string> unmentioned(const corpus::TagCorpus& tags, const scene::Priors& names) {
  std::vector<std::string> complaints;
  for (const auto& [kind, words] : {std::pair{"scene", names.scenes}, {"object", names.objects}}) {
    const std::vector<int> meanings = words_by_tag(tags, words);
    for (int word = 0; word < std::ssize(words); ++word) {
      if (std::ranges::count(meanings, word) > 0) continue;
      complaints.push_back(fmt::format("no tag record mentions the {} '{}' (nearest tags: {})", kind,
                                       words[word],
                                       fmt::join(nearest_words(words[word], tags.tags, 3), ", ")));
    }
  }
  return complaints;
}

/// Whether `tags` is the corpus that `train` was split from. It then holds the test frames too.
bool is_source_of(const corpus::StoredCorpus& tags, const corpus::StoredCorpus& train) {
  const std::unordered_set<std::string> trained(train.fingerprints.begin(), train.fingerprints.end());
  const auto is_trained = [&](const std::string& picture) {
    return !picture.empty() && trained.contains(picture);
  };
  return std::ranges::any_of(tags.fingerprints, is_trained) &&
         !std::ranges::all_of(tags.fingerprints, is_trained);
}

Table prior_table(const scene::Priors& priors) {
  Table table{.name = "priors",
              .title = "p(object | scene)",
              .style = Table::Style::detail,
              .header = {"scene", "photos"}};
  table.header.insert(table.header.end(), priors.objects.begin(), priors.objects.end());
  for (std::size_t i = 0; i < priors.scenes.size(); ++i) {
    const scene::ObjectPrior& prior = priors.given_scene[i];
    table.rows.push_back({priors.scenes[i], prior.photos});
    for (int s = 0; s < std::ssize(priors.objects); ++s) table.rows.back().emplace_back(prior.marginal(s));
  }
  return table;
}

struct CountPriors : Stage {
  Path tags;
  Path labels;
  Path priors;
  scene::PriorOptions options;
  std::vector<std::string> objects;
  std::optional<int> max_photos;
  bool allow_unmentioned = false;

  void describe(Signature& signature) override {
    signature.input("tags", tags, kCorpus, "Tag records, or training frames with boxes.");
    signature.input("corpus", labels, kCorpus, "The training frames, which name the scenes and objects.");
    signature.output("priors", priors, kPriors, "p(objects | scene).");
    signature.options.with_presets(options);
    signature.options.add("objects", objects, "The objects to reason with. If empty, those of the corpus.");
    signature.options.add("max_photos", max_photos, "Count a random sample of this many photos a scene.")
        .at_least(1);
    signature.options.add("allow_unmentioned", allow_unmentioned,
                          "Warn, rather than stop, if no record mentions a scene or an object.");
    signature.metric("photos", "The photos counted, over all scenes.");
    signature.metric("fewest_photos", "Those of the scene that has fewest.");
  }

  void prepare(Preparation& preparation) override {
    if (max_photos) preparation.use_seed();
  }

  scene::Priors names() const {
    const Dataset dataset = corpus::open_dataset(labels);
    scene::Priors named{dataset.scenes, objects.empty() ? dataset.objects : objects};
    if (named.scenes.empty()) throw InputError("the corpus has no scene labels to count priors for");
    if (named.objects.empty() || named.objects.size() > scene::kMaxObjects) {
      throw InputError("priors need from 1 to {} objects, not {}", scene::kMaxObjects, named.objects.size());
    }
    for (int s = 0; s < std::ssize(named.objects); ++s) {
      if (find_label(named.objects, named.objects[s]) != s)
        throw InputError("the object '{}' is listed twice", named.objects[s]);
    }
    return named;
  }

  void run(Context& context) const override {
    scene::Priors counted = names();
    const bool holds_test_frames = is_source_of(corpus::open_corpus(tags), corpus::open_corpus(labels));
    const corpus::TagCorpus records = corpus::open_tags(holds_test_frames ? labels : tags);
    Findings& findings = context.findings;
    findings.warnings = unmentioned(records, counted);
    if (!findings.warnings.empty() && !allow_unmentioned) {
      throw InputError("{}. Add an alias to the tag corpus's manifest, or set allow_unmentioned = true",
                       fmt::join(findings.warnings, "; "));
    }
    if (holds_test_frames) {
      findings.warnings.emplace_back(
          "the tags share pictures with the corpus, so only its training frames are counted");
    }

    std::vector<std::vector<scene::ObjectSet>> photos = photos_by_scene(records, counted);
    counted.given_scene = parallel_map(photos.size(), [&](std::size_t i) {
      if (max_photos && std::ssize(photos[i]) > *max_photos) {
        Random(context.seed.derive("photos", i)).shuffle(photos[i]);
        photos[i].resize(*max_photos);
      }
      return scene::count_prior(photos[i], counted.objects.size(), options);
    });
    save_model(priors, counted);

    for (const scene::ObjectPrior& prior : counted.given_scene) findings.metrics["photos"] += prior.photos;
    findings.metrics["fewest_photos"] =
        std::ranges::min(counted.given_scene, {}, &scene::ObjectPrior::photos).photos;
    findings.tables = {prior_table(counted)};
  }
};

const Registration<CountPriors> kCountPriors(
    "priors", "Counts which objects go with which scenes in tagged photos (Espinace et al., section 4.3).");

}  // namespace
}  // namespace roomlab::stages
