#include "cli/corpus_facts.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <tuple>

#include "roomlab/core/labels.hpp"
#include "roomlab/core/model_file.hpp"
#include "roomlab/core/parallel.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/corpus/merge.hpp"
#include "roomlab/corpus/sensor.hpp"
#include "roomlab/corpus/tags.hpp"
#include "roomlab/grounding/corpus.hpp"

namespace roomlab::cli {
namespace {

/// The import's metrics of these names. One that it does not give is 0.
Facts counts_of(const engine::Entry& imported, std::initializer_list<const char*> names) {
  std::map<std::string, double> metrics = imported.findings.metrics;
  Facts facts;
  for (const char* name : names) facts[name] = static_cast<std::int64_t>(metrics[name]);
  return facts;
}

/// Counts by class and side. A corpus that gives no split has the one side "all".
class ClassCounts {
 public:
  ClassCounts(const std::vector<std::string>& classes, const Dataset& dataset)
      : is_split_(corpus::has_own_split(dataset)), classes_(classes), counts_(classes.size()) {
    for (const Record& record : dataset.records) sides_.insert(side_of(record));
  }

  void add(int label, const Record& record) { ++counts_[label][side_of(record)]; }

  Facts json() const {
    const std::array names{is_split_ ? "train" : "all", "test", "to divide"};
    Facts classes = Facts::object();
    for (std::size_t i = 0; i < classes_.size(); ++i) {
      for (const int side : sides_) classes[classes_[i]][names.at(side)] = counts_[i][side];
    }
    return classes;
  }

 private:
  int side_of(const Record& record) const {
    if (!is_split_ || record.is_training()) return 0;
    return record.fold == corpus::kNoSide ? 2 : 1;
  }

  bool is_split_;
  std::set<int> sides_;
  const std::vector<std::string>& classes_;
  std::vector<std::array<int, 3>> counts_;
};

void add_class_counts(Facts& facts, const Dataset& dataset) {
  ClassCounts frames(dataset.scenes, dataset);
  ClassCounts rooms(dataset.scenes, dataset);
  ClassCounts boxes(dataset.objects, dataset);
  std::set<std::tuple<std::string, int, bool>> seen;
  for (const Record& record : dataset.records) {
    for (const Annotation& annotation : record.annotations) boxes.add(annotation.object, record);
    if (record.scene < 0) continue;
    frames.add(record.scene, record);
    if (seen.emplace(record.room, record.scene, record.is_training()).second) rooms.add(record.scene, record);
  }
  facts["frames_by_scene"] = frames.json();
  facts["rooms_by_scene"] = rooms.json();
  facts["boxes_by_object"] = boxes.json();
}

void add_depth_range(Facts& facts, const Dataset& dataset) {
  struct Range {
    double nearest = 0;
    double farthest = 0;
    double median = 0;
    double missing = 0;
  };
  auto ranges = parallel_map(dataset.size(), [&](std::size_t i) -> std::optional<Range> {
    const cv::Mat1f depth = dataset.load(i).depth;
    if (depth.empty()) return std::nullopt;
    Range range{.median = corpus::median_depth(depth), .missing = cv::mean(depth == 0)[0] / 255};
    cv::minMaxLoc(depth, &range.nearest, &range.farthest, nullptr, nullptr, depth > 0);
    return range;
  });
  std::erase_if(ranges, std::logical_not{});
  if (ranges.empty()) return;
  double missing = 0;
  for (const auto& range : ranges) missing += range->missing / static_cast<double>(ranges.size());
  facts["depth"] = {{"frames", ranges.size()}, {"missing_share", missing}};
  std::erase_if(ranges, [](const auto& range) { return range->farthest == 0; });
  if (ranges.empty()) return;
  std::ranges::sort(ranges, {}, [](const auto& range) { return range->median; });
  facts["depth"]["nearest_metres"] =
      std::ranges::min(ranges, {}, [](const auto& range) { return range->nearest; })->nearest;
  facts["depth"]["median_metres"] = ranges[ranges.size() / 2]->median;
  facts["depth"]["farthest_metres"] =
      std::ranges::max(ranges, {}, [](const auto& range) { return range->farthest; })->farthest;
}

void add_commonest_tags(Facts& facts, const corpus::TagCorpus& tags) {
  constexpr std::size_t kShown = 30;
  std::vector<std::size_t> order(tags.tags.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](std::size_t i) { return tags.counts[i]; });
  facts["tags"] = order.size();
  order.resize(std::min(order.size(), kShown));
  for (const std::size_t i : order) facts["commonest_tags"][tags.tags[i]] = {{"records", tags.counts[i]}};
}

}  // namespace

Facts facts_of_corpus(const engine::Entry& imported) {
  const std::filesystem::path file = imported.path_of("corpus");
  const Dataset dataset = corpus::open_dataset(file);
  Facts facts = counts_of(imported, {"frames", "boxes", "records", "skipped"});
  facts["database"] = file.string();
  add_class_counts(facts, dataset);
  add_depth_range(facts, dataset);
  if (dataset.size() == 0) add_commonest_tags(facts, corpus::open_tags(file));
  facts["skipped_files"] = Facts::array();
  for (const auto& [name, reason] : corpus::open_corpus(file).skipped)
    facts["skipped_files"].push_back({{"file", name}, {"reason", reason}});
  return facts;
}

Facts facts_of_references(const engine::Entry& imported) {
  std::map<std::string, std::map<std::string, int>> speakers;
  std::map<std::string, std::map<std::string, int>> types;
  std::map<std::string, std::map<std::string, int>> colours;
  const auto references = load_model<grounding::Corpus>(imported.path_of("references"));
  for (const grounding::Dialogue& dialogue : references.dialogues) {
    for (const grounding::Utterance& utterance : dialogue.utterances) {
      ++speakers[dialogue.speaker]["utterances"];
      speakers[dialogue.speaker]["with a landmark"] += utterance.landmarks.empty() ? 0 : 1;
    }
    for (const grounding::Object& object : dialogue.scene.objects) {
      ++types[label_key(grounding::best_class(object.type))]["objects"];
      ++colours[label_key(grounding::best_class(object.colour))]["objects"];
    }
  }
  Facts facts = counts_of(imported, {"frames", "boxes", "skipped", "utterances", "speakers"});
  facts["utterances_by_speaker"] = speakers;
  facts["recognised_types"] = types;
  facts["recognised_colours"] = colours;
  return facts;
}

}  // namespace roomlab::cli
