// Expectation-maximisation in the manner of word alignment. Each word keeps a histogram of the objects
// that it has been said of. Those give the evidence for each tag, the tagger moves towards the tags'
// posterior, and the posterior gives new histograms.

#include <cmath>
#include <map>

#include "grounding/learning.hpp"

namespace roomlab::grounding {
namespace {

using Eigen::ArrayXd;

constexpr int kRounds = 8;
constexpr double kTaggerRate = 0.2;
constexpr double kTaggerDropout = 0.2;
/// Observations' worth of pull towards the average word.
constexpr double kSmoothing = 4;
/// A word that fits all roles equally goes to the intended object, or failing that to the relation.
/// Clauses thus get definite edges, and the best readings differ in words that matter.
constexpr double kRelationCost = 0.85;
constexpr double kReferenceCost = 0.7;
/// The cost at each word of a clause for which the corpus has no landmark.
constexpr double kUnlistedCost = 0.8;
/// The cost of saying nothing of a landmark that the corpus lists.
constexpr double kUnmentionedCost = 0.02;

/// What the words in each state would be about, as a distribution over each Meanings variable.
struct Subjects {
  ArrayXd target;
  std::array<ArrayXd, kMaxReferences> landmarks;  ///< With their relations to the target.

  const ArrayXd& of(Tag tag) const { return tag.phrase() == 0 ? target : landmarks[tag.phrase() - 1]; }
};

Subjects find_subjects(const Model& model, const Example& example) {
  const Meanings meanings(model);
  const Layout layout = lay_out(*example.scene, model.reach);
  const Eigen::MatrixXd beliefs = believe(model, example.reports);
  const int target = example.utterance->target;
  const auto profile = [&](int object) {
    const Eigen::MatrixXd looks = by_type_and_colour(beliefs.col(object), meanings.type.size);
    ArrayXd relations = ArrayXd::Constant(kRelations, 1e-12);
    for (const auto [relation, grade] : layout.link(target, object)) {
      if (relation != kAnywhere) relations[relation] += grade;
    }
    ArrayXd values(meanings.relation.end());
    values << looks.rowwise().sum(), looks.colwise().sum().transpose(), as_array(layout.across(object, 0)),
        as_array(layout.along(object, 0)), relations / relations.sum();
    return values;
  };

  // A landmark that is not listed may be any neighbour.
  ArrayXd neighbour = ArrayXd::Zero(meanings.relation.end());
  for (int object = 0; object < layout.objects; ++object) {
    neighbour += (layout.link(target, object)[2].value + 1e-9) * profile(object);
  }
  neighbour /= neighbour.head(meanings.type.size).sum();
  Subjects subjects{profile(target), {neighbour, neighbour}};
  const std::vector<int>& listed = example.utterance->landmarks;
  for (int c = 0; c < kMaxReferences && c < std::ssize(listed); ++c)
    subjects.landmarks[c] = profile(listed[c]);
  return subjects;
}

/// Whether a word in this role speaks of the variable. Places describe only the intended object.
bool speaks_of(const Meanings& meanings, Role role, Block variable) {
  if (role == kRelationWord) return variable.start == meanings.relation.start;
  return variable.end() <= (role == kIntendedWord ? meanings.along.end() : meanings.colour.end());
}

void for_each_spoken_tag(const auto& visit) {
  for (int clauses = 0; clauses <= kMaxReferences; ++clauses) {
    visit(Tag{kIntendedWord, clauses});
    if (clauses == 0) continue;
    visit(Tag{kRelationWord, clauses});
    visit(Tag{kReferenceWord, clauses});
  }
}

class Aligner {
 public:
  Aligner(const Model& model, std::span<const Example> examples) : meanings_(model), examples_(examples) {
    average_ = ArrayXd::Zero(meanings_.relation.end());
    for (const Example& example : examples) {
      const Subjects& subjects = subjects_.emplace_back(find_subjects(model, example));
      average_.head(meanings_.along.end()) += subjects.target.head(meanings_.along.end());
      average_.tail(kRelations) += subjects.landmarks[0].tail(kRelations);
      const bool listed = !example.utterance->landmarks.empty();
      words_with_landmark_[listed] += std::ssize(example.sentence.words);
      for (const std::string& word : example.sentence.words) {
        ++words_.try_emplace(word, Word{ArrayXd::Zero(average_.size())}).first->second.with_landmark[listed];
      }
    }
    average_ /= std::ssize(examples);
    said_.resize(examples.size());
    for (int e = 0; e < std::ssize(examples); ++e) {
      TagTable guess = filled_table(examples[e].sentence.words.size(), 0);
      const double share = examples[e].utterance->landmarks.empty() ? 0 : 1.0 / 3;
      for (auto& word : guess) {
        word[kRelationWord][1] = word[kReferenceWord][1] = share;
        word[kIntendedWord][0] = 1 - 2 * share;
      }
      add(e, guess);
    }
  }

  /// Takes an example out of the histograms, so that a rare word cannot vouch for itself.
  void remove(int e) {
    for (int i = 0; const std::string& word : examples_[e].sentence.words) {
      words_.at(word).histogram -= said_[e].col(i++);
    }
  }

  void add(int e, const TagTable& tags) {
    said_[e].setZero(average_.size(), std::ssize(tags));
    for (int i = 0; i < std::ssize(tags); ++i) {
      for_each_spoken_tag([&](Tag tag) {
        for (const Block variable : meanings_.variables()) {
          if (!speaks_of(meanings_, tag.role, variable)) continue;
          said_[e].col(i).segment(variable.start, variable.size) +=
              tags[i][tag.role][tag.clauses] * subjects_[e].of(tag).segment(variable.start, variable.size);
        }
      });
      words_.at(examples_[e].sentence.words[i]).histogram += said_[e].col(i);
    }
  }

  TagTable evidence(int e) const {
    const Words& words = examples_[e].sentence.words;
    const auto listed = std::ssize(examples_[e].utterance->landmarks);
    TagTable table = filled_table(words.size(), 1e-9);
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (words[i].empty()) {
        table[i][kNameWord].fill(1);
        continue;
      }
      const Word& word = words_.at(words[i]);
      const ArrayXd ratios = (word.histogram + kSmoothing * average_) / average_;
      for_each_spoken_tag([&](Tag tag) {
        double value = tag.role == kRelationWord    ? kRelationCost * landmark_affinity(word)
                       : tag.role == kReferenceWord ? kReferenceCost
                                                    : 1;
        if (tag.phrase() > listed) value *= kUnlistedCost;
        if (i + 1 == words.size() && tag.clauses < listed) value *= kUnmentionedCost;
        for (const Block variable : meanings_.variables()) {
          if (!speaks_of(meanings_, tag.role, variable)) continue;
          value *= (ratios * subjects_[e].of(tag)).segment(variable.start, variable.size).sum() /
                   (word.histogram.segment(variable.start, variable.size).sum() + kSmoothing);
        }
        table[i][tag.role][tag.clauses] = value;
      });
    }
    return table;
  }

 private:
  struct Word {
    ArrayXd histogram;
    std::array<double, 2> with_landmark{};  ///< Its count in utterances without and with one.
  };

  /// "Near" says nothing of direction, but gives itself away by occurring only with landmarks.
  double landmark_affinity(const Word& word) const {
    const double share =
        (words_with_landmark_[1] + 1) / (words_with_landmark_[0] + words_with_landmark_[1] + 2);
    return std::sqrt(
        (word.with_landmark[1] / share + kSmoothing) /
        (word.with_landmark[0] / (1 - share) + kSmoothing + 0.1 * word.with_landmark[1] / share));
  }

  Meanings meanings_;
  std::span<const Example> examples_;
  std::vector<Subjects> subjects_;
  std::vector<Eigen::ArrayXXd> said_;  ///< Each example's part in its words' histograms.
  std::map<std::string, Word> words_;
  ArrayXd average_;
  std::array<double, 2> words_with_landmark_{};
};

/// One AdaGrad step on the conditional random field, towards the posterior that the evidence gives.
TagTable teach_tagger(const Features& features, const TagTable& evidence, Weights& tagger,
                      std::vector<double>& squares) {
  const std::vector<TaggerScores> scores = score_words(tagger, features);
  const TagPosterior informed = tag_posterior(scores, evidence);
  const TagPosterior blind = tag_posterior(scores, filled_table(scores.size(), 1));
  for (std::size_t i = 0; i < features.size(); ++i) {
    const Eigen::Array<double, kTaggerColumns, 1> slope =
        as_array(informed.uses[i]) - as_array(blind.uses[i]);
    const double steepness = slope.square().sum();
    for (const auto [row, value] : features[i]) {
      squares[row] += value * value * steepness;
      ArrayXd::Map(&tagger.values[row * kTaggerColumns], kTaggerColumns) +=
          kTaggerRate * value / std::sqrt(squares[row]) * slope;
    }
  }
  return informed.tags;
}

}  // namespace

void learn_phrasing(std::span<const Example> examples, Model& model, Seed seed) {
  std::set<std::string> seen;
  for (const Example& example : examples) {
    for (const std::string& word : example.sentence.words) {
      if (!word.empty() && !seen.insert(word).second) model.vocabulary.insert(word);
    }
  }
  std::vector<Cues> cues;
  for (const Example& example : examples)
    cues.push_back(context_cues(example.sentence.words, model.vocabulary));
  model.tagger = blank_weights(cues, kTaggerColumns);
  std::vector<Features> features;
  features.reserve(cues.size());
  for (const Cues& sentence : cues) features.push_back(look_up(model.tagger, sentence));

  Aligner aligner(model, examples);
  std::vector<double> squares(model.tagger.rows.size(), 0.1);
  Random random(seed);
  for (int round = 0; round < kRounds; ++round) {
    for (const int e : shuffled_order(examples.size(), random)) {
      Features kept = features[e];
      for (auto& word : kept) std::erase_if(word, [&](Feature) { return random.chance(kTaggerDropout); });
      aligner.remove(e);
      aligner.add(e, teach_tagger(kept, aligner.evidence(e), model.tagger, squares));
    }
  }
}

}  // namespace roomlab::grounding
