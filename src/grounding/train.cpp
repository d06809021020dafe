#include "roomlab/grounding/train.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "grounding/learning.hpp"
#include "roomlab/core/error.hpp"
#include "roomlab/core/labels.hpp"

namespace roomlab::grounding {
namespace {

std::vector<Example> make_examples(std::span<const Dialogue* const> dialogues, const Model& model) {
  std::vector<Example> examples;
  for (const Dialogue* dialogue : dialogues) {
    Scene named = dialogue->scene;
    for (const Utterance& utterance : dialogue->utterances) {
      Sentence sentence = read_sentence(utterance.text, named);
      if (!utterance.name.empty()) {
        std::ranges::fill(std::ranges::find_end(sentence.words, split_words(utterance.name)), "");
        give_name(named, utterance.target, utterance.name);
      }
      examples.push_back({&dialogue->scene, &utterance, read_reports(model, named), std::move(sentence)});
    }
  }
  return examples;
}

/// The reach under which the listed landmarks are likeliest.
double fit_reach(std::span<const Example> examples) {
  const auto log_likelihood = [&](double reach) {
    double sum = 0;
    for (const Example& example : examples) {
      if (example.utterance->landmarks.empty()) continue;
      const Layout layout = lay_out(*example.scene, reach);
      for (const int landmark : example.utterance->landmarks) {
        sum += std::log(layout.link(example.utterance->target, landmark)[2].value + 1e-4);
      }
    }
    return sum;
  };
  double best = 1.5;
  double best_score = log_likelihood(best);
  for (const double reach : {0.6, 0.8, 1.1, 2.0, 3.0, 5.0}) {
    if (const double score = log_likelihood(reach); score > best_score)
      std::tie(best, best_score) = std::pair(reach, score);
  }
  return best;
}

/// `model` has its options and classes, and nothing else.
Model train_on(std::span<const Dialogue* const> dialogues, Model model, Seed seed) {
  const bool measured = measure_recogniser(dialogues, model);
  const std::vector<Example> examples = make_examples(dialogues, model);
  model.naming = std::ranges::any_of(examples, [](const Example& e) { return !e.utterance->name.empty(); });
  model.reach = fit_reach(examples);
  learn_phrasing(examples, model, seed.derive("phrasing"));
  const bool fit_vision = !measured && model.options.recogniser != Options::Recogniser::certain;
  learn_meanings(examples, fit_vision, model, seed.derive("meanings"));
  return model;
}

Model checked_model_for(const Corpus& corpus, const Options& options) {
  validate(options);
  corpus.check();
  return model_for(corpus, options);
}

std::vector<Answer> answer_speaker(const Corpus& corpus, const std::string& speaker, const Model& untrained,
                                   Seed seed) {
  std::vector<const Dialogue*> others;
  for (const Dialogue& dialogue : corpus.dialogues) {
    if (dialogue.speaker != speaker) others.push_back(&dialogue);
  }
  const Model model = train_on(others, untrained, seed.derive(speaker));

  std::vector<Answer> answers;
  for (int d = 0; d < std::ssize(corpus.dialogues); ++d) {
    const Dialogue& dialogue = corpus.dialogues[d];
    if (dialogue.speaker != speaker) continue;
    Scene scene = dialogue.scene;
    const Interpretation unheard = interpret(model, scene, "");
    for (int u = 0; u < std::ssize(dialogue.utterances); ++u) {
      answers.push_back({d, u, converse(model, scene, dialogue.utterances[u].text), unheard});
    }
  }
  return answers;
}

}  // namespace

std::vector<int> shuffled_order(std::size_t count, Random& random) {
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  return order;
}

Model train(const Corpus& corpus, const Options& options, Seed seed) {
  std::vector<const Dialogue*> all;
  all.reserve(corpus.dialogues.size());
  for (const Dialogue& dialogue : corpus.dialogues) all.push_back(&dialogue);
  return train_on(all, checked_model_for(corpus, options), seed);
}

Question question_of(const Answer& answer, const Corpus& corpus) {
  if (answer.dialogue < std::ssize(corpus.dialogues)) {
    const Dialogue& dialogue = corpus.dialogues[answer.dialogue];
    if (answer.utterance < std::ssize(dialogue.utterances) &&
        answer.heard.posterior.size() == dialogue.scene.objects.size()) {
      return {dialogue, dialogue.utterances[answer.utterance]};
    }
  }
  throw InputError("the answers are for another corpus");
}

Answers leave_speakers_out(const Corpus& corpus, const std::vector<std::string>& speakers,
                           const Options& options, Seed seed, const Progress& progress) {
  // The recogniser's list of classes is all that the folds share.
  const Model untrained = checked_model_for(corpus, options);
  const std::vector<std::string> known = corpus.speakers();
  if (known.size() < 2) {
    throw InputError("leaving a speaker out needs two or more, and the corpus has only '{}'", known.front());
  }
  for (const std::string& speaker : speakers) {
    if (std::ranges::count(known, speaker) > 0) continue;
    throw InputError("the corpus has no speaker '{}'{}", speaker, did_you_mean(speaker, known));
  }
  std::vector<std::string> tested = known;
  std::erase_if(
      tested, [&](const auto& name) { return !speakers.empty() && std::ranges::count(speakers, name) == 0; });

  Answers answers;
  const auto fold = [&](std::size_t i) { return answer_speaker(corpus, tested[i], untrained, seed); };
  for (std::vector<Answer>& part : parallel_map(tested.size(), fold, progress)) {
    std::ranges::move(part, std::back_inserter(answers.items));
  }
  return answers;
}

}  // namespace roomlab::grounding
