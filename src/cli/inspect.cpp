#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <opencv2/imgproc.hpp>

#include "cli/command.hpp"
#include "cli/corpus_facts.hpp"
#include "cli/folders.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/core/parallel.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/draw/draw.hpp"
#include "roomlab/engine/job.hpp"
#include "roomlab/report/tables.hpp"

namespace roomlab::cli {
namespace {

/// Runs the importing stage, so that what is inspected is what an experiment would read.
engine::Entry import_for_inspection(const std::vector<std::string>& manifests,
                                    const engine::Environment& environment) {
  engine::Cache cache(environment.cache);
  engine::Job job{.type = "import", .place = {.file = "inspect"}};
  std::string format;
  engine::read_document(environment.find("corpora", manifests[0], job.place)).read("format", format);
  if (format == "references") job.type = "import_references";
  job.options = {{"corpus", manifests.size() == 1 ? to_value(manifests[0]) : to_value(manifests), job.place}};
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

Cell cell_of_fact(const Facts& fact) {
  if (fact.is_string()) return fact.get<std::string>();
  return fact.is_number_float() ? Cell(fact.get<double>()) : Cell(fact.get<std::int64_t>());
}

/// Plain members make one table, and each member that has parts makes its own.
void print_facts(const std::string& title, const Facts& facts) {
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
    const engine::Entry imported = import_for_inspection(operands, folders_.environment());
    for (const std::string& warning : imported.findings.warnings) std::cerr << "warning: " << warning << "\n";
    const bool is_corpus = imported.outputs.contains("corpus");
    const Facts facts = is_corpus ? facts_of_corpus(imported) : facts_of_references(imported);
    if (json_) {
      std::cout << facts.dump(2, ' ', false, Facts::error_handler_t::replace) << "\n";
    } else {
      print_facts(fmt::to_string(fmt::join(operands, " + ")), facts);
    }
    if (!sheet_.empty()) {
      const Dataset dataset = is_corpus ? corpus::open_dataset(imported.path_of("corpus")) : Dataset{};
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
    {"inspect", "MANIFEST...",
     "Shows what a corpus holds, or several joined, and which of its files were skipped and why.",
     "roomlab inspect nyuv2 --sheet sheet.jpg"});

}  // namespace
}  // namespace roomlab::cli
