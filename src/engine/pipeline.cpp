#include "roomlab/engine/pipeline.hpp"

#include <algorithm>

#include "roomlab/core/labels.hpp"

namespace roomlab::engine {
namespace {

constexpr std::size_t kDeepestPipeline = 16;

const StageType& find_type(const Node& node) {
  const auto name = node.as<std::string>();
  std::vector<std::string> names;
  for (const StageType& type : stage_types()) {
    if (type.name == name) return type;
    names.push_back(type.name);
  }
  throw node.place.error("unknown stage type '{}'{}", name, did_you_mean(name, names));
}

/// The parameters that a value mentions as "$name".
void add_mentions(const Value& value, std::vector<std::string>& names) {
  if (const auto* list = value.as<Value::List>()) {
    for (const Value& item : *list) add_mentions(item, names);
  } else if (const auto* text = value.as<std::string>(); text && text->starts_with('$')) {
    names.push_back(text->substr(1));
  }
}

class PipelineReader {
 public:
  explicit PipelineReader(const Environment& environment) : environment_(environment) {}

  std::shared_ptr<const Pipeline> named(const Node& reference) {
    const auto name = reference.as<std::string>();
    const std::filesystem::path file = environment_.find("pipelines", name, reference.place);
    if (const auto found = read_.find(file); found != read_.end()) return found->second;
    if (std::ranges::find(open_, file) != open_.end()) {
      throw reference.place.error("the pipeline '{}' contains itself", name);
    }
    if (open_.size() == kDeepestPipeline) {
      throw reference.place.error("pipelines are nested more than {} deep", kDeepestPipeline);
    }

    open_.push_back(file);
    const Node document = read_document(file);
    document.allow_only({"title", "needs", "params", "stages"});
    Pipeline pipeline{.defaults = flatten(document.entries("params"))};
    document.read("needs", pipeline.needs);
    add_steps(document, pipeline);
    open_.pop_back();
    return read_[file] = std::make_shared<const Pipeline>(std::move(pipeline));
  }

  void add_steps(const Node& document, Pipeline& pipeline) {
    for (const Node& node : document.entries("stages")) {
      if (std::ranges::count(pipeline.steps, node.key, &Pipeline::Step::name) > 0) {
        throw node.place.error("the pipeline already has a stage '{}'; change it under [params]", node.key);
      }
      pipeline.steps.push_back(read_step(node));
    }
  }

 private:
  Pipeline::Step read_step(const Node& node) {
    if (node.key.empty() || node.key.find_first_of("./$") != std::string::npos) {
      throw node.place.error("a stage's name cannot be empty or hold '.', '/' or '$', as '{}' does",
                             node.key);
    }
    const Node* type = node.find("type");
    const Node* nested = node.find("pipeline");
    if (!type == !nested)
      throw node.place.error("the stage '{}' needs either a 'type' or a 'pipeline'", node.key);

    Pipeline::Step step{node.key,
                        node.place,
                        type ? &find_type(*type) : nullptr,
                        nested ? named(*nested) : nullptr,
                        node.key,
                        flatten(node.children)};
    node.read("report_as", step.report_as);
    std::erase_if(step.settings, [](const Setting& setting) {
      return setting.key == "type" || setting.key == "pipeline" || setting.key == "report_as";
    });
    return step;
  }

  const Environment& environment_;
  std::vector<std::filesystem::path> open_;
  std::map<std::filesystem::path, std::shared_ptr<const Pipeline>> read_;
};

}  // namespace

Pipeline read_pipeline(const Node& experiment, const Environment& environment) {
  PipelineReader reader(environment);
  const Node* base = experiment.find("pipeline");
  Pipeline pipeline = base ? *reader.named(*base) : Pipeline{};
  const std::size_t inherited = pipeline.steps.size();
  reader.add_steps(experiment, pipeline);
  if (pipeline.steps.empty()) throw experiment.place.error("an experiment needs a 'pipeline' or [stages]");

  // An experiment's own stages declare a parameter by using it.
  for (const Pipeline::Step& step : std::span(pipeline.steps).subspan(inherited)) {
    for (const Setting& setting : step.settings) add_mentions(setting.value, pipeline.needs);
  }
  std::erase_if(pipeline.needs, [](const std::string& name) { return name.starts_with('$'); });
  return pipeline;
}

}  // namespace roomlab::engine
