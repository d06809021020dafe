#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>
#include <nlohmann/json.hpp>
#include <opencv2/imgproc.hpp>
#include <set>
#include <tuple>

#include "cli/command.hpp"
#include "cli/folders.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/core/parallel.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/corpus/sensor.hpp"
#include "roomlab/corpus/tags.hpp"
#include "roomlab/draw/draw.hpp"
#include "roomlab/engine/job.hpp"
#include "roomlab/report/tables.hpp"

namespace roomlab::cli {
namespace {

using InspectJson = nlohmann::ordered_json;

/// Runs the stage `import`, so that what is inspected is what an experiment would read.
engine::Entry import_for_inspection(const std::string& manifest, const engine::Environment& environment) {
  engine::Cache cache(environment.cache);
  engine::Job job{.type = "import", .place = {.file = "inspect"}};
  job.options = {{.key = "corpus", .value = {manifest}, .place = job.place}};
  const auto type = std::ranges::find(engine::stage_types(), job.type, &engine::StageType::name);
  const engine::ConfiguredStage stage =
      engine::configure(*type, job.options, job.place, environment, cache.hashes());
  job.ingredients = stage.ingredients;
  if (stage.signature->uses_seed) job.ingredients["seed"] = std::to_string(job.seed = 1);  // A run's default.
  return engine::run_job(job, environment, cache);
}

/// Up to `count` indices, evenly spread over `size`.
std::vector<std::size_t> evenly_spread(std::size_t size, std::size_t count) {
  std::vector<std::size_t> indices(std::min(size, count));
  for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = i * size / indices.size();
  return indices;
}

/// Counts by class and side. A corpus that gives no split has the one side "all".
class ClassCounts {
 public:
  ClassCounts(const std::vector<std::string>& classes, const Dataset& dataset)
      : is_split_(corpus::has_own_split(dataset)), classes_(classes), counts_(classes.size()) {}

  void add(int label, const Record& record) { ++counts_[label][is_split_ && !record.is_training() ? 1 : 0]; }

  InspectJson json() const {
    InspectJson classes = InspectJson::object();
    for (std::size_t i = 0; i < classes_.size(); ++i) {
      const auto [first, second] = counts_[i];
      classes[classes_[i]] =
          is_split_ ? InspectJson{{"train", first}, {"test", second}} : InspectJson{{"all", first}};
    }
    return classes;
  }

 private:
  bool is_split_;
  const std::vector<std::string>& classes_;
  std::vector<std::array<int, 2>> counts_;
};

void add_class_counts(InspectJson& facts, const Dataset& dataset) {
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

void add_depth_range(InspectJson& facts, const Dataset& dataset) {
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

void add_commonest_tags(InspectJson& facts, const corpus::TagCorpus& tags) {
  constexpr std::size_t kShown = 30;
  std::vector<std::size_t> order = evenly_spread(tags.tags.size(), tags.tags.size());
  std::ranges::stable_sort(order, std::greater{}, [&](std::size_t i) { return tags.counts[i]; });
  facts["tags"] = order.size();
  order.resize(std::min(order.size(), kShown));
  for (const std::size_t i : order) facts["commonest_tags"][tags.tags[i]] = {{"records", tags.counts[i]}};
}

cv::Mat3b sheet_of_frames(const Dataset& dataset, std::size_t count) {
  constexpr float kSide = 320;
  const std::vector<std::size_t> chosen = evenly_spread(dataset.size(), count);
  const std::vector<cv::Mat3b> pictures = parallel_map(chosen.size(), [&](std::size_t i) {
    Record record = dataset.records[chosen[i]];
    cv::Mat3b picture = draw::picture_of(dataset.load(chosen[i]));
    const float factor = kSide / static_cast<float>(std::max(picture.cols, picture.rows));
    cv::resize(picture, picture, {cvCeil(picture.cols * factor), cvCeil(picture.rows * factor)}, 0, 0,
               cv::INTER_AREA);
    for (auto& [object, box, ignored] : record.annotations) {
      box = {box.x * factor, box.y * factor, box.width * factor, box.height * factor};
    }
    return draw::with_caption(
        draw::with_annotations(picture, record.annotations, dataset.objects),
        record.scene < 0 ? record.id : fmt::format("{}: {}", dataset.scenes[record.scene], record.id));
  });
  return draw::contact_sheet(pictures, cvCeil(std::sqrt(pictures.size())));
}

Cell cell_of_fact(const InspectJson& fact) {
  if (fact.is_string()) return fact.get<std::string>();
  return fact.is_number_float() ? Cell(fact.get<double>()) : Cell(fact.get<std::int64_t>());
}

/// Plain members make one table, and each member that has parts makes its own.
void print_facts(const std::string& title, const InspectJson& facts) {
  Table plain{.title = title, .header = {"", ""}};
  std::string others;
  for (const auto& [key, fact] : facts.items()) {
    if (fact.is_primitive()) plain.rows.push_back({key, cell_of_fact(fact)});
    if (fact.is_primitive() || fact.empty()) continue;
    Table table{.title = key};
    std::ranges::replace(table.title, '_', ' ');
    for (const auto& [name, part] : fact.items()) {
      table.header.assign(fact.is_object() ? 1 : 0, "");
      table.rows.emplace_back(table.header.size(), name);
      for (const auto& [column, value] : part.items()) {
        table.header.push_back(column);
        table.rows.back().push_back(cell_of_fact(value));
      }
    }
    others += "\n" + report::to_terminal(table);
  }
  std::cout << report::to_terminal(plain) << others;
}

class InspectCommand : public Command {
 public:
  void describe(Flags flags) override {
    namespace po = boost::program_options;
    folders_.describe_data(flags);
    folders_.describe_cache(flags);
    flags("json", po::bool_switch(&json_), "Print JSON instead of tables.");
    flags("sheet", po::value(&sheet_)->value_name("FILE"),
          "Draw frames with their boxes into a .png or .jpg file.");
    flags("count", po::value(&count_)->value_name("N")->default_value(count_),
          "How many frames the sheet shows.");
  }

  int run(const std::vector<std::string>& operands) override {
    if (count_ < 1 || count_ > 900) throw InputError("--count must be from 1 to 900");
    const engine::Entry imported = import_for_inspection(operands[0], folders_.environment());
    for (const std::string& warning : imported.findings.warnings) std::cerr << "warning: " << warning << "\n";
    const corpus::StoredCorpus stored = corpus::open_corpus(imported.path_of("corpus"));
    const Dataset& dataset = stored.dataset;

    InspectJson facts;
    for (const char* name : {"frames", "boxes", "records", "skipped"}) {
      facts[name] = static_cast<std::int64_t>(imported.findings.metrics.at(name));
    }
    facts["database"] = imported.path_of("corpus").string();
    add_class_counts(facts, dataset);
    add_depth_range(facts, dataset);
    if (dataset.size() == 0) add_commonest_tags(facts, corpus::open_tags(imported.path_of("corpus")));
    facts["skipped_files"] = InspectJson::array();
    for (const auto& [file, reason] : stored.skipped)
      facts["skipped_files"].push_back({{"file", file}, {"reason", reason}});

    if (json_) {
      std::cout << facts.dump(2, ' ', false, InspectJson::error_handler_t::replace) << "\n";
    } else {
      print_facts(operands[0], facts);
    }
    if (!sheet_.empty()) {
      if (dataset.size() == 0) throw InputError("{}: has no pictures to draw", operands[0]);
      const cv::Mat3b sheet = sheet_of_frames(dataset, count_);
      write_file(sheet_, sheet_.ends_with(".png") ? draw::to_png(sheet) : draw::to_jpeg(sheet));
    }
    return kDone;
  }

 private:
  Folders folders_;
  bool json_ = false;
  std::string sheet_;
  int count_ = 25;
};

const CommandRegistration<InspectCommand> kInspectCommand(
    {"inspect", "MANIFEST", "Shows what a corpus holds, and which of its files were skipped and why.",
     "roomlab inspect nyuv2 --sheet sheet.jpg"});

}  // namespace
}  // namespace roomlab::cli
