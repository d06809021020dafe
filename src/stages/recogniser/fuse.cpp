#include <unordered_map>

#include "roomlab/core/error.hpp"
#include "roomlab/core/model_file.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/recognise/fusion.hpp"
#include "stages/recogniser/kinds.hpp"

namespace roomlab::stages {
namespace {

Table contribution_table(const recognise::Fusion& fusion, const std::vector<learn::Matrix>& parts,
                         const learn::Labelling& labelling) {
  Table table{
      .name = "parts",
      .title = "What each part adds",
      .note = "On training rooms, out of fold, with all scenes counting alike. A lower log loss is better.",
      .style = Table::Style::detail,
      .header = {"part", "weight", "accuracy alone", "log loss alone", "accuracy without it",
                 "log loss without it"}};
  const std::vector<float> importance = learn::balanced_importance(labelling.labels);
  const auto add_figures = [&](std::span<const learn::Matrix> chosen) {
    std::vector<Cell>& row = table.rows.back();
    if (chosen.empty()) return row.resize(row.size() + 2, std::nan(""));
    const learn::Matrix fused = recognise::fuse_out_of_fold(chosen, labelling);
    row.emplace_back(learn::hit_rate(fused, labelling.labels, importance));
    row.emplace_back(learn::log_loss(fused, labelling.labels, importance));
  };
  for (int i = 0; i < std::ssize(parts); ++i) {
    std::vector<learn::Matrix> others = parts;
    others.erase(others.begin() + i);
    table.rows.push_back({fusion.parts[i], double{fusion.pool.weights[i]}});
    add_figures({&parts[i], 1});
    add_figures(others);
  }
  table.rows.push_back({"(all)", std::nan("")});
  add_figures(parts);
  add_figures({});
  return table;
}

struct FuseScores : Stage {
  std::vector<std::string> names;
  std::vector<Path> parts;
  Path train;
  Path scores;
  Path model;

  void describe(Signature& signature) override {
    signature.options.add("names", names, "What each part is called. That of the detectors is \"objects\".")
        .required();
    signature.input_list("parts", parts, kScores,
                         "Each part's probabilities, out-of-fold for training frames.");
    signature.input("train", train, kCorpus, "The training frames, with their scenes and folds.");
    signature.output("scores", scores, kScores, "The fused posterior, for the frames of the first part.");
    signature.output("model", model, kFusion, "The weights.");
    signature.metric("cv_log_loss", "The out-of-fold log loss, with all scenes counting alike.");
  }

  void run(Context& context) const override {
    const learn::Labelling labelling = learn::scene_labelling(corpus::open_dataset(train));
    ScoreTable fused;
    std::vector<learn::Matrix> training;
    std::vector<learn::Matrix> all;
    for (const Path& part : parts) {
      const auto table = load_model<ScoreTable>(part);
      if (all.empty()) fused = ScoreTable(table.items, labelling.classes);
      training.push_back(recognise::posteriors_in(table, labelling.items, labelling.classes));
      all.push_back(recognise::posteriors_in(table, fused.items, labelling.classes));
    }
    const recognise::Fusion fusion = recognise::fit_fusion(names, training, labelling);
    const learn::Matrix held_out = recognise::fuse_out_of_fold(training, labelling);
    fused.values = fusion(all).values;
    std::unordered_map<std::string_view, std::size_t> position;
    for (std::size_t i = 0; i < fused.items.size(); ++i) position.emplace(fused.items[i], i);
    for (int i = 0; i < held_out.rows; ++i)
      std::ranges::copy(held_out.row(i), fused.row(position.at(labelling.items[i])).begin());
    save_model(scores, fused);
    save_model(model, fusion);
    context.findings.tables.push_back(contribution_table(fusion, training, labelling));
    context.findings.metrics["cv_log_loss"] =
        learn::log_loss(held_out, labelling.labels, learn::balanced_importance(labelling.labels));
  }
};

const Registration<FuseScores> kFuseScores(
    "fuse",
    "Pools several methods' probabilities into one calibrated posterior, by weights from held-out rooms.");

}  // namespace
}  // namespace roomlab::stages
