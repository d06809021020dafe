#include <algorithm>

#include "roomlab/core/labels.hpp"
#include "roomlab/core/model_file.hpp"
#include "roomlab/grounding/train.hpp"
#include "stages/grounding/kinds.hpp"

namespace roomlab::stages {
namespace {

using grounding::Answer;
using grounding::Appearance;
using grounding::Dialogue;
using grounding::Interpretation;

struct RankTally {
  std::int64_t utterances = 0;
  double first = 0;
  double within_three = 0;
  double reciprocal = 0;
  double joint = 0;

  void add(std::int64_t rank, bool joint_is_right) {
    ++utterances;
    first += rank == 1 ? 1 : 0;
    within_three += rank <= 3 ? 1 : 0;
    reciprocal += 1.0 / rank;
    joint += joint_is_right ? 1 : 0;
  }
  std::vector<Cell> row(const std::string& name) const {
    return {name, utterances, first / utterances, within_three / utterances, joint / utterances};
  }
};

/// What inference does to the recogniser's answers for one attribute.
struct CorrectionTally {
  std::string name;
  std::string Appearance::* truth;
  grounding::Distribution grounding::Object::* report;
  std::vector<grounding::Verdict> Interpretation::* verdicts;
  std::int64_t labelled = 0;
  std::int64_t errors = 0;
  std::int64_t corrected = 0;
  std::int64_t by_words = 0;
  std::int64_t spoiled = 0;

  void add(const Dialogue& dialogue, const Answer& answer, int target) {
    for (int object = 0; object < std::ssize(dialogue.truth); ++object) {
      const std::string key = label_key(dialogue.truth[object].*truth);
      if (key.empty()) continue;
      ++labelled;
      const bool seen = label_key(grounding::best_class(dialogue.scene.objects[object].*report)) == key;
      const bool unheard = label_key((answer.unheard.*verdicts)[object].label) == key;
      const bool heard = label_key((answer.heard.*verdicts)[object].label) == key;
      if (seen && unheard && !heard) ++spoiled;
      if (seen || object != target) continue;
      ++errors;
      if (heard) ++corrected;
      if (heard && !unheard) ++by_words;
    }
  }
};

void report_corrections(std::span<const CorrectionTally> tallies, Findings& findings) {
  Table table{.name = "corrections",
              .title = "Recognition errors corrected",
              .note =
                  "Errors are the recogniser's, on intended objects. Some are corrected without words, as a "
                  "red bar is unlikely. Spoiled counts any object that the words made wrong.",
              .style = Table::Style::detail,
              .header = {"Attribute", "Errors", "Corrected", "Only with the words", "Spoiled"}};
  for (const CorrectionTally& tally : tallies) {
    if (tally.labelled == 0) continue;
    table.rows.push_back({tally.name, tally.errors, tally.corrected, tally.by_words, tally.spoiled});
    findings.metrics["errors." + tally.name] = static_cast<double>(tally.errors);
    findings.metrics["corrected." + tally.name] = static_cast<double>(tally.corrected);
    findings.metrics["corrected_by_words." + tally.name] = static_cast<double>(tally.by_words);
    findings.metrics["spoiled." + tally.name] = static_cast<double>(tally.spoiled);
  }
  if (!table.rows.empty()) findings.tables.push_back(std::move(table));
}

struct EvaluateReferences : Stage {
  Path answers;
  Path references;

  void describe(Signature& signature) override {
    signature.input("answers", answers, kGroundingAnswers, "The posteriors.");
    signature.input("references", references, kReferences, "The corpus that they answer.");
    signature.metric("top1", "The share of all utterances whose target is ranked first.");
    signature.metric("top3", "The share with it among the first three: two extra objects are allowed.");
    signature.metric("mrr", "The mean of one over the target's rank.");
    signature.metric("joint_top1", "The share whose target is the intended object of Eq. 1's joint maximum.");
    signature.metric("names", "The share of names given that were understood, words and bearer.");
    signature.metric("errors.*", "Recognition errors on intended objects, in `type` and in `colour`.");
    signature.metric("corrected.*", "How many of those the posterior corrects.");
    signature.metric("corrected_by_words.*", "How many of those it would not correct without the words.");
    signature.metric("spoiled.*", "Rightly recognised objects, intended or not, that the words made wrong.");
  }

  void run(Context& context) const override {
    const auto corpus = load_model<grounding::Corpus>(references);
    RankTally all;
    std::map<std::string, RankTally> speakers;
    std::array corrections{
        CorrectionTally{"type", &Appearance::type, &grounding::Object::type, &Interpretation::types},
        CorrectionTally{"colour", &Appearance::colour, &grounding::Object::colour, &Interpretation::colours}};
    std::vector<bool> names;
    Table predictions{
        .name = "predictions",
        .style = Table::Style::per_item,
        .header = {"id", "speaker", "text", "target", "answer", "probability", "rank", "match"}};

    for (const Answer& answer : load_model<grounding::Answers>(answers).items) {
      const auto& [dialogue, utterance] = grounding::question_of(answer, corpus);
      const Interpretation& heard = answer.heard;
      const std::int64_t rank =
          1 + (std::ranges::find(heard.ranking, utterance.target) - heard.ranking.begin());
      all.add(rank, heard.match.intended == utterance.target);
      speakers[dialogue.speaker].add(rank, heard.match.intended == utterance.target);
      for (CorrectionTally& tally : corrections) tally.add(dialogue, answer, utterance.target);
      if (!utterance.name.empty())
        names.push_back(rank == 1 && grounding::same_name(heard.name, utterance.name));
      const auto& objects = dialogue.scene.objects;
      predictions.rows.push_back({utterance.id, dialogue.speaker, utterance.text,
                                  objects[utterance.target].id, objects[heard.ranking[0]].id,
                                  heard.posterior[heard.ranking[0]], rank,
                                  grounding::to_string(heard.match, dialogue.scene)});
    }

    Findings& findings = context.findings;
    findings.metrics = {{"top1", all.first / all.utterances},
                        {"top3", all.within_three / all.utterances},
                        {"mrr", all.reciprocal / all.utterances},
                        {"joint_top1", all.joint / all.utterances}};
    if (!names.empty()) findings.metrics["names"] = 1.0 * std::ranges::count(names, true) / std::ssize(names);
    Table by_speaker{.name = "speakers",
                     .title = "Each speaker, with a model trained on the others",
                     .style = Table::Style::detail,
                     .header = {"Speaker", "Utterances", "First", "Within three", "Eq. 1"}};
    for (const auto& [speaker, tally] : speakers) by_speaker.rows.push_back(tally.row(speaker));
    by_speaker.rows.push_back(all.row("all"));
    findings.tables = {std::move(by_speaker), std::move(predictions)};
    report_corrections(corrections, findings);
  }
};

const Registration<EvaluateReferences> kEvaluateReferences(
    "evaluate_references", "Scores the objects that were found, and counts corrected recognition errors.");

}  // namespace
}  // namespace roomlab::stages
