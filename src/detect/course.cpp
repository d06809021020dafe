// Windows drawn at random or around boxes are described once, and serve every member that may see their
// lesson. False alarms are not shared. Another member has learned from the held-out fold, so its false
// alarms resemble that fold's objects, and learning to reject them would ruin the out-of-fold scores.

#include "detect/course.hpp"

#include <fmt/format.h>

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
    collect("first windows", lessons_, Source::drawn, Detail::coarse, samples, [&](const Visit& visit) {
      // Most windows are small. Were most negatives, size alone would seem to tell them from the objects.
      const double each = share_of(options_.negative_windows, lessons_) / 2;
      std::vector<Example> examples = random_misses(visit, each, Search::Spread::by_window);
      std::ranges::copy(random_misses(visit, each, Search::Spread::by_size), std::back_inserter(examples));
      add_around_boxes(examples, visit, options_.positive_windows, [&](const Box& box, int count) {
        return windows_on(box, visit.search.grids(), visit.picture, count, visit.random);
      });
      return examples;
    });
    std::vector<Samples> typical(pupils_.size());
    const Lessons probed = some_lessons("typical windows", options_.mining_frames / 3 + 1);
    collect("typical windows", probed, Source::drawn, Detail::coarse, typical, [&](const Visit& visit) {
      return random_misses(visit, share_of(options_.negative_windows, probed), Search::Spread::by_window);
    });

    for (int round = 0; round <= options_.mining_rounds; ++round) {
      if (round > 0) mine(fmt::format("hard negatives {}", round), samples);
      // Scanners that only serve to find hard negatives can be short.
      const int rounds = std::max(options_.rounds / (1 + options_.mining_rounds - round), 1);
      fit_all(samples, [&](Detector& detector, const Samples& own, const Fitting& fitting) {
        fit_scanners(detector, own, rounds, fitting);
      });
      fit_all(typical, fit_cascades);
      step_done();
    }
  }

  void train_refiners() {
    std::vector<Samples> samples(pupils_.size());
    collect_jittered(3 * options_.positive_windows, 0.2F, Detail::coarse, samples);
    fit_all(samples, fit_refiners);
  }

  void train_verifiers() {
    std::vector<Samples> samples(pupils_.size());
    collect_jittered(options_.positive_windows, 0.1F, Detail::fine, samples);
    const Lessons searched = some_lessons("proposals", 3 * options_.mining_frames);
    collect("proposals", searched, Source::searched, Detail::fine, samples, [&](const Visit& visit) {
      // The best few that differ are the likeliest false alarms. Of those near a box, any may teach.
      const int quota = about(share_of(4 * options_.negative_windows, searched), visit.random);
      std::vector<Example> chosen = judged(visit.quest.candidates, visit.lesson, visit.pupil.object);
      std::erase_if(chosen, [](const Example& example) { return example.overlap < 0.2F; });
      keep_random(chosen, 8, visit.random);
      std::ranges::copy(worst_misses(visit, quota), std::back_inserter(chosen));
      visit.quest.candidates = windows_of(chosen);
      visit.search.refine(visit.quest);
      return judged(visit.quest.candidates, visit.lesson, visit.pupil.object);
    });
    fit_all(samples, fit_verifiers);
  }

 private:
  /// One pupil's turn at one lesson.
  struct Visit {
    const Lesson& lesson;
    cv::Size picture;
    const Pupil& pupil;
    Search& search;
    Quest& quest;
    Random& random;
  };
  /// Whether a visit is on behalf of all members, or of one, whose quest then holds its proposals.
  enum class Source { drawn, searched };

  static double share_of(int windows, const Lessons& lessons) {
    return windows / static_cast<double>(lessons.size());
  }

  static std::vector<Example> misses(std::span<const Candidate> windows, const Visit& visit) {
    std::vector<Example> examples = judged(windows, visit.lesson, visit.pupil.object);
    std::erase_if(examples, [](const Example& example) { return example.overlap >= kMiss; });
    return examples;
  }

  static std::vector<Candidate> windows_of(std::span<const Example> examples) {
    std::vector<Candidate> windows(examples.size());
    std::ranges::transform(examples, windows.begin(), &Example::window);
    return windows;
  }

  /// The highest-scoring proposals that are on no box, and not on each other.
  static std::vector<Example> worst_misses(const Visit& visit, std::size_t count) {
    return misses(suppress(windows_of(misses(visit.quest.candidates, visit)), 0.5F, count, false), visit);
  }

  static std::vector<Example> random_misses(const Visit& visit, double mean, Search::Spread spread) {
    const int count = about(mean, visit.random);
    return misses(visit.search.random_windows(*visit.pupil.detector, count, spread, visit.random), visit);
  }

  void mine(const std::string& purpose, std::vector<Samples>& samples) const {
    const Lessons searched = some_lessons(purpose, options_.mining_frames);
    collect(purpose, searched, Source::searched, Detail::coarse, samples, [&](const Visit& visit) {
      return worst_misses(visit, about(share_of(options_.negative_windows, searched), visit.random));
    });
  }

  void collect_jittered(int total, float spread, Detail detail, std::vector<Samples>& samples) const {
    collect(fmt::format("jitter {}", spread), lessons_, Source::drawn, detail, samples,
            [&](const Visit& visit) {
              std::vector<Example> examples;
              add_around_boxes(examples, visit, total, [&](const Box& box, int count) {
                return jittered(box, spread, visit.picture, count, visit.random);
              });
              return examples;
            });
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

  Lessons some_lessons(const std::string& purpose, std::size_t count) const {
    Lessons some = lessons_;
    Random random(seed_.derive(purpose));
    keep_random(some, count, random);
    return some;
  }

  /// One pass over some lessons, in which `choose` picks each pupil's examples.
  void collect(const std::string& purpose, const Lessons& lessons, Source source, Detail detail,
               std::vector<Samples>& samples,
               const std::function<std::vector<Example>(const Visit&)>& choose) const {
    auto harvest = parallel_map(lessons.size(), [&](std::size_t i) {
      const Lesson& lesson = *lessons[i];
      std::vector<std::optional<int>> finders;
      if (source == Source::drawn) finders.emplace_back();
      for (int member = 0; source == Source::searched && member < std::ssize(pupils_[0].detector->members);
           ++member) {
        if (member != lesson.fold) finders.emplace_back(member);
      }
      std::vector<Quest> quests;
      for (const std::optional<int> finder : finders)
        std::ranges::copy(quests_of(pupils_, finder.value_or(-1)), std::back_inserter(quests));
      const View view = lesson.view();
      Search search(options_.design, view, with_depth_);
      search.prepare_to_describe();
      if (source == Source::searched) search.propose(quests);

      Samples batches;
      for (std::size_t q = 0; q < quests.size(); ++q) {
        const Pupil& pupil = pupils_[q % pupils_.size()];
        Random random(
            seed_.derive(purpose, i).derive("object", pupil.object).derive("finder", q / pupils_.size()));
        std::vector<Example> examples = choose({lesson, view.size, pupil, search, quests[q], random});
        std::vector<std::uint8_t> rows = search.describe(windows_of(examples), detail, quests[q].work);
        batches.push_back({std::move(examples), std::move(rows), lesson.fold, finders[q / pupils_.size()]});
      }
      return batches;
    });
    for (Samples& batches : harvest) {
      for (std::size_t q = 0; q < batches.size(); ++q)
        samples[q % pupils_.size()].push_back(std::move(batches[q]));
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

std::vector<Quest> quests_of(std::span<const Pupil> pupils, int fold) {
  std::vector<Quest> quests;
  for (const Pupil& pupil : pupils) quests.push_back(quest_of(*pupil.detector, fold));
  return quests;
}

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
  examine(pupils, lessons, options.design, with_depth);
  advance(1);
}

}  // namespace roomlab::detect
