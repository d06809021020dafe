#include "grounding/aligner.hpp"

#include <cmath>

namespace roomlab::grounding {
namespace {

using Eigen::ArrayXd;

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

}  // namespace

Aligner::Aligner(const Model& model, std::span<const Example> examples)
    : meanings_(model), examples_(examples) {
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

void Aligner::remove(int e) {
  for (int i = 0; const std::string& word : examples_[e].sentence.words) {
    words_.at(word).histogram -= said_[e].col(i++);
  }
}

void Aligner::add(int e, const TagTable& tags) {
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

TagTable Aligner::evidence(int e) const {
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

// "Near" says nothing of direction, but gives itself away by occurring only with landmarks.
double Aligner::landmark_affinity(const Word& word) const {
  const double share =
      (words_with_landmark_[1] + 1) / (words_with_landmark_[0] + words_with_landmark_[1] + 2);
  return std::sqrt((word.with_landmark[1] / share + kSmoothing) /
                   (word.with_landmark[0] / (1 - share) + kSmoothing + 0.1 * word.with_landmark[1] / share));
}

}  // namespace roomlab::grounding
