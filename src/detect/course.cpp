// Each lesson is searched only by the members that do not train on it. That takes one scan however many
// folds there are, and the mistakes found are those that will be made in new rooms.

#include "detect/course.hpp"

#include <algorithm>

#include "detect/fitting.hpp"

namespace roomlab::detect {
namespace {

using Lessons = std::vector<const Lesson*>;

class Course {
 public:
  Course(std::span<const Pupil> pupils, std::span<const Lesson* const> lessons, const TrainOptions& options,
         bool with_depth, Seed seed)
      : pupils_(pupils),
        lessons_(lessons.begin(), lessons.end()),
        options_(options),
        with_depth_(with_depth),
        seed_(seed) {}

  void train_scanners(const std::function<void()>& step_done) {
    std::vector<Samples> samples(pupils_.size());
    collect("first windows", lessons_, Detail::coarse, {}, samples, [&](const Visit& visit) {
      std::vector<Candidate> windows = visit.search.attended(*visit.pupil.detector);
      keep_random(windows, about(share_of(options_.negative_windows, lessons_), visit.random), visit.random);
      std::vector<Example> examples = misses(windows, visit);
      for (Example& example : examples) example.is_typical = true;
      add_around_boxes(examples, visit, options_.positive_windows, [&](const Box& box, int count) {
        return windows_on(box, visit.search.grids(), visit.lesson.view.size, count, visit.random);
      });
      return examples;
    });
    for (int round = 0;; ++round) {
      // Scanners that only serve to find hard negatives can be short.
      const int rounds = std::max(options_.rounds / (1 + options_.mining_rounds - round), 1);
      fit_all(samples, [&](Detector& detector, const Samples& own, const Fitting& fitting) {
        fit_scanners(detector, own, rounds, fitting);
      });
      step_done();
      if (round == options_.mining_rounds) return;

      const std::string name = fmt::format("hard negatives {}", round);
      const Lessons searched = some_lessons(name);
      collect(name, searched, Detail::coarse, &Search::propose, samples, [&](const Visit& visit) {
        std::vector<Example> examples = misses(suppress(visit.quest.candidates, 0.5F, 64, false), visit);
        const std::size_t quota = about(share_of(options_.negative_windows, searched), visit.random);
        examples.resize(std::min(examples.size(), quota));
        return examples;
      });
    }
  }

  void train_refiners() {
    std::vector<Samples> samples(pupils_.size());
    collect("loose boxes", lessons_, Detail::coarse, {}, samples, [&](const Visit& visit) {
      std::vector<Example> examples;
      add_around_boxes(examples, visit, 2 * options_.positive_windows, [&](const Box& box, int count) {
        return jittered(box, 0.2F, visit.lesson.view.size, count, visit.random);
      });
      return examples;
    });
    fit_all(samples, fit_refiners);
  }

  void train_verifiers() {
    std::vector<Samples> samples(pupils_.size());
    collect("proposals", lessons_, Detail::fine, &Search::propose, samples, [&](const Visit& visit) {
      std::vector<Candidate>& proposals = visit.quest.candidates;
      visit.search.refine(visit.quest);
      // The best few that differ are the likeliest false alarms. Of those near a box, any may teach.
      const int quota = about(share_of(3 * options_.negative_windows, lessons_), visit.random);
      std::vector<Example> examples = misses(suppress(proposals, 0.6F, 2 * quota, false), visit);
      examples.resize(std::min<std::size_t>(examples.size(), quota));
      std::vector<Example> near = judged(proposals, visit.lesson, visit.pupil.object);
      std::erase_if(near, [](const Example& example) { return example.overlap < kMiss; });
      keep_random(near, 8, visit.random);
      examples.insert(examples.end(), near.begin(), near.end());
      add_around_boxes(examples, visit, 1 * options_.positive_windows, [&](const Box& box, int count) {
        return jittered(box, 0.1F, visit.lesson.view.size, count, visit.random);
      });
      return examples;
    });
    fit_all(samples, [&](Detector& detector, const Samples& own, const Fitting& fitting) {
      fit_verifiers(detector, own, options_.verifier_trees, fitting);
    });
  }

  /// Calibrates each detector on its out-of-fold detections, and measures its precision and its cost.
  void examine() {
    Lessons originals = lessons_;
    std::erase_if(originals, [](const Lesson* lesson) { return lesson->is_copy; });
    const auto results = parallel_map(originals.size(), [&](std::size_t i) {
      std::vector<Quest> quests = quests_for(originals[i]->fold);
      Search(options_.design, originals[i]->view, with_depth_).run(quests, DetectOptions{}.max_detections);
      return quests;
    });
    constexpr std::size_t kTimedLessons = 24;
    const auto costs = parallel_map(std::min(originals.size(), kTimedLessons), [&](std::size_t i) {
      std::vector<Quest> quests = quests_for(-1);
      const Lesson& lesson = *originals[i * originals.size() / std::min(originals.size(), kTimedLessons)];
      Search(options_.design, lesson.view, with_depth_).run(quests, DetectOptions{}.max_detections);
      return quests;
    });

    parallel_for(pupils_.size(), [&](std::size_t p) {
      const auto [object, detector, summary] = pupils_[p];
      std::vector<evaluate::Retrieved> retrieved;
      std::size_t boxes = 0;
      for (std::size_t i = 0; i < originals.size(); ++i) {
        std::vector<Detection> found;
        for (const Candidate& candidate : results[i][p].candidates)
          found.push_back({object, candidate.box, candidate.score});
        const std::vector<Annotation>& truth = originals[i]->annotations;
        std::ranges::copy(evaluate::match_detections(found, truth, object), std::back_inserter(retrieved));
        boxes += std::ranges::count_if(
            truth, [&](const Annotation& box) { return box.object == object && !box.ignored; });
      }
      fit_probabilities(*detector, retrieved);
      summary->average_precision = evaluate::precision_recall(retrieved, boxes).interpolated_area();
      for (const std::vector<Quest>& quests : costs) {
        detector->operations +=
            static_cast<double>(quests[p].work.operations) / static_cast<double>(costs.size());
      }
    });
  }

 private:
  /// One pupil's turn at one lesson.
  struct Visit {
    const Lesson& lesson;
    const Pupil& pupil;
    Search& search;
    Quest& quest;
    Random& random;
  };
  using Step = void (Search::*)(std::span<Quest>);

  static double share_of(int windows, const Lessons& lessons) {
    return windows / static_cast<double>(lessons.size());
  }

  static std::vector<Example> misses(std::span<const Candidate> windows, const Visit& visit) {
    std::vector<Example> examples = judged(windows, visit.lesson, visit.pupil.object);
    std::erase_if(examples, [](const Example& example) { return example.overlap >= kMiss; });
    return examples;
  }

  /// Adds the windows that `draw` gives for each box, so that all lessons together give about `total`.
  void add_around_boxes(std::vector<Example>& examples, const Visit& visit, int total,
                        const auto& draw) const {
    constexpr double kMostPerBox = 40;
    const double boxes = visit.pupil.summary->boxes * (options_.mirror ? 2 : 1);
    for (const Box& box : taught_boxes(visit.lesson, visit.pupil.object)) {
      const int count = about(std::clamp(total / boxes, 1.0, kMostPerBox), visit.random);
      std::ranges::copy(judged(draw(box, count), visit.lesson, visit.pupil.object),
                        std::back_inserter(examples));
    }
  }

  Lessons some_lessons(const std::string& purpose) const {
    Lessons some = lessons_;
    Random random(seed_.derive(purpose));
    keep_random(some, options_.mining_frames, random);
    return some;
  }

  std::vector<Quest> quests_for(int fold) const {
    std::vector<Quest> quests;
    for (const Pupil& pupil : pupils_) quests.push_back(quest_of(*pupil.detector, fold));
    return quests;
  }

  /// One pass over some lessons. After the search's first step, if any, `choose` picks each pupil's examples.
  void collect(const std::string& purpose, const Lessons& lessons, Detail detail, Step step,
               std::vector<Samples>& samples,
               const std::function<std::vector<Example>(const Visit&)>& choose) const {
    auto harvest = parallel_map(lessons.size(), [&](std::size_t i) {
      Search search(options_.design, lessons[i]->view, with_depth_);
      search.prepare_to_describe();
      std::vector<Quest> quests = quests_for(lessons[i]->fold);
      if (step != nullptr) (search.*step)(quests);
      std::vector<Samples> found;
      for (std::size_t p = 0; p < pupils_.size(); ++p) {
        Random random(seed_.derive(purpose, i).derive("object", pupils_[p].object));
        Samples& own = found.emplace_back(choose({*lessons[i], pupils_[p], search, quests[p], random}));
        std::vector<Candidate> windows(own.examples.size());
        std::ranges::transform(own.examples, windows.begin(), &Example::window);
        own.rows.push_back(search.describe(windows, detail, quests[p].work));
      }
      return found;
    });
    for (std::vector<Samples>& found : harvest) {
      for (std::size_t p = 0; p < pupils_.size(); ++p) {
        std::ranges::copy(found[p].examples, std::back_inserter(samples[p].examples));
        samples[p].rows.push_back(std::move(found[p].rows[0]));
      }
    }
  }

  void fit_all(const std::vector<Samples>& samples, const auto& fit) const {
    parallel_for(pupils_.size(), [&](std::size_t p) {
      fit(*pupils_[p].detector, samples[p],
          Fitting{options_, with_depth_, seed_.derive("fit", pupils_[p].object)});
    });
  }

  std::span<const Pupil> pupils_;
  Lessons lessons_;
  const TrainOptions& options_;
  bool with_depth_;
  Seed seed_;
};

}  // namespace

void teach(std::span<const Pupil> pupils, std::span<const Lesson* const> lessons, const TrainOptions& options,
           bool with_depth, Seed seed, const Progress& progress) {
  // Refiners count as one step, and verifiers as three.
  const int steps =
      options.mining_rounds + 2 + (options.refiner_trees > 0 ? 1 : 0) + (options.verifier_trees > 0 ? 3 : 0);
  int done = 0;
  const auto advance = [&](int count) { progress(static_cast<double>(done += count) / steps); };

  Course course(pupils, lessons, options, with_depth, seed);
  course.train_scanners([&] { advance(1); });
  if (options.refiner_trees > 0) {
    course.train_refiners();
    advance(1);
  }
  if (options.verifier_trees > 0) {
    course.train_verifiers();
    advance(3);
  }
  course.examine();
  advance(1);
}

}  // namespace roomlab::detect
