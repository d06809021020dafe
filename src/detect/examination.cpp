#include <algorithm>

#include "detect/course.hpp"
#include "roomlab/evaluate/precision.hpp"
#include "roomlab/learn/calibration.hpp"

namespace roomlab::detect {
namespace {

/// Platt scaling.
void fit_probabilities(Detector& detector, std::span<const evaluate::Retrieved> detections) {
  // One made-up detection of each kind keeps the fit sound when all the real ones are of the other.
  std::vector<evaluate::Retrieved> all{{-3, false}, {3, true}};
  all.insert(all.end(), detections.begin(), detections.end());
  learn::Matrix scores(all.size(), 2);
  std::vector<int> labels;
  for (std::size_t i = 0; i < all.size(); ++i) {
    scores.row(i)[1] = all[i].score;
    labels.push_back(all[i].relevant ? 1 : 0);
  }
  // Its prior expects even classes. Counting each detection many times keeps that from inflating rare ones.
  constexpr float kImportance = 25;
  const learn::Calibration fit =
      learn::fit_calibration({&scores, 1}, labels, std::vector<float>(all.size(), kImportance));
  // A slope of zero would tie every detection.
  detector.slope = std::max(fit.weights[0], 0.01F);
  detector.intercept = fit.biases[1] - fit.biases[0];
}

void grade(const Pupil& pupil, std::size_t place, std::span<const Lesson* const> lessons,
           std::span<const std::vector<Quest>> results) {
  std::vector<evaluate::Retrieved> retrieved;
  std::size_t boxes = 0;
  for (std::size_t i = 0; i < lessons.size(); ++i) {
    std::vector<Detection> found;
    for (const Candidate& candidate : results[i][place].candidates)
      found.push_back({pupil.object, candidate.box, candidate.score});
    const std::vector<Annotation>& truth = lessons[i]->annotations;
    std::ranges::copy(evaluate::match_detections(found, truth, pupil.object), std::back_inserter(retrieved));
    boxes += std::ranges::count_if(
        truth, [&](const Annotation& box) { return box.object == pupil.object && !box.ignored; });
  }
  fit_probabilities(*pupil.detector, retrieved);
  pupil.summary->average_precision = evaluate::precision_recall(retrieved, boxes).interpolated_area();
}

/// Each trial has the committee's quest for a lesson, and then every member's.
void compare_committee(Detector& detector, std::span<const std::span<const Quest>> trials) {
  double lifts = 0;
  int compared = 0;
  for (const std::span<const Quest> trial : trials) {
    detector.operations += static_cast<double>(trial[0].work.operations) / static_cast<double>(trials.size());
    for (const Quest& member : trial.subspan(1)) {
      if (trial[0].candidates.empty() || member.candidates.empty()) continue;
      lifts += member.candidates[0].score - trial[0].candidates[0].score;
      ++compared;
    }
  }
  detector.lift = static_cast<float>(lifts / std::max(compared, 1));
}

}  // namespace

void examine(std::span<const Pupil> pupils, std::span<const Lesson* const> lessons, const Design& design,
             bool with_depth) {
  std::vector<const Lesson*> originals;
  std::ranges::remove_copy_if(lessons, std::back_inserter(originals), &Lesson::is_copy);
  const auto search = [&](const Lesson& lesson, std::vector<Quest> quests) {
    Search(design, lesson.view(), with_depth).run(quests, DetectOptions{}.max_detections);
    return quests;
  };
  const auto held_out = parallel_map(originals.size(), [&](std::size_t i) {
    return search(*originals[i], quests_of(pupils, originals[i]->fold));
  });

  const std::size_t folds = pupils[0].detector->members.size();
  const std::size_t sample = std::min<std::size_t>(originals.size() / 12 + 8, originals.size());
  const auto side_by_side = parallel_map(sample, [&](std::size_t i) {
    std::vector<Quest> quests;
    for (const Pupil& pupil : pupils) {
      for (int fold = -1; fold < static_cast<int>(folds); ++fold)
        quests.push_back(quest_of(*pupil.detector, fold));
    }
    return search(*originals[i * originals.size() / sample], std::move(quests));
  });

  parallel_for(pupils.size(), [&](std::size_t p) {
    grade(pupils[p], p, originals, held_out);
    std::vector<std::span<const Quest>> trials;
    trials.reserve(side_by_side.size());
    for (const std::vector<Quest>& quests : side_by_side)
      trials.push_back(std::span(quests).subspan(p * (folds + 1), folds + 1));
    compare_committee(*pupils[p].detector, trials);
  });
}

}  // namespace roomlab::detect
