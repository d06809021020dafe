#include "roomlab/scene/error_table.hpp"

#include <algorithm>
#include <functional>

namespace roomlab::scene {
namespace {

constexpr float kSamePlace = 0.5F;  ///< The overlap (IoU) at which two detections share a window.
/// The overlap at which a window shows an object. It is loose, as only presence is asked.
constexpr float kShown = 0.3F;

double odds_of(double probability) { return probability / std::max(1 - probability, 1e-3); }

/// A rate, with imaginary counts that keep it off 0 and 1 when trials are few.
struct Tally {
  double hits = 0;
  double trials = 0;

  double rate(double expected) const { return (hits + expected) / (trials + 1); }
};

/// The counts behind one object's column of the table.
struct Column {
  std::vector<Tally> by_output;
  Tally missed{};
};

double chance_of_showing(const Window& window, const ErrorTable& table, int object) {
  double chance = 0;
  for (const auto& [output, probability] : window.outputs)
    chance += probability * table.shows[output][object];
  return chance;
}

/// Counts a frame in which it is known which windows show the object.
void count_known(const Trial& trial, std::span<const Window> windows, int object, Column& column) {
  double none_shows = 1;
  for (const Window& window : windows) {
    const bool shown = std::ranges::any_of(trial.boxes, [&](const Annotation& annotation) {
      return annotation.object == object && iou(annotation.box, window.box) >= kShown;
    });
    double fired = 0;
    for (const auto& [output, probability] : window.outputs) {
      column.by_output[output].trials += probability;
      column.by_output[output].hits += shown ? probability : 0;
      fired += probability;
    }
    if (shown) none_shows *= 1 - fired;
  }
  column.missed.trials += none_shows;
  column.missed.hits += trial.present[object] ? none_shows : 0;
}

/// Counts a frame that has the object somewhere: each possible cause gets its posterior chance.
void count_expected(std::span<const Window> windows, const ErrorTable& table, int object, Column& column) {
  double absent = 1 - table.missed[object];
  for (const Window& window : windows) absent *= 1 - chance_of_showing(window, table, object);
  for (const Window& window : windows) {
    for (const auto& [output, probability] : window.outputs) {
      column.by_output[output].trials += probability;
      column.by_output[output].hits += probability * table.shows[output][object] / (1 - absent);
    }
  }
  column.missed.trials += 1;
  column.missed.hits += table.missed[object] / (1 - absent);
}

void set_column(ErrorTable& table, int object, const Column& column, ErrorTableOptions::Form form) {
  for (int output = 0; output < std::ssize(table.shows); ++output) {
    const double confusion =
        form == ErrorTableOptions::Form::confusions ? column.by_output[output].rate(0.01) : 0;
    table.shows[output][object] = output == object ? column.by_output[output].rate(0.5) : confusion;
  }
  table.missed[object] = column.missed.rate(0.1);
}

}  // namespace

void ErrorTableOptions::describe(OptionList& list) {
  list.choice("form", form, {{"confusions", Form::confusions}, {"general", Form::general}},
              "A rate for every output and object (Eq. 4), or for each object's own output (Eq. 6).");
  list.add("min_probability", min_probability, "The weakest detection that counts as something seen.")
      .within(0.001, 1);
}

std::vector<Window> join_windows(std::span<const Detection> detections, float min_probability) {
  std::vector<Detection> ranked(detections.begin(), detections.end());
  std::erase_if(ranked, [&](const Detection& detection) { return detection.probability < min_probability; });
  std::ranges::stable_sort(ranked, std::greater{}, &Detection::probability);

  // Each detector gives the odds of its object against nothing, so odds are what can be normalised.
  std::vector<Window> windows;
  for (const Detection& detection : ranked) {
    auto window = std::ranges::find_if(
        windows, [&](const Window& other) { return iou(other.box, detection.box) > kSamePlace; });
    if (window == windows.end()) window = windows.insert(window, {detection.box});
    window->outputs.push_back({detection.object, odds_of(detection.probability) / odds_of(min_probability)});
  }
  for (Window& window : windows) {
    double total = 1;
    for (const Window::Output& output : window.outputs) total += output.probability;
    for (Window::Output& output : window.outputs) output.probability /= total;
  }
  return windows;
}

ErrorTable count_errors(std::span<const Trial> trials, std::size_t objects,
                        const ErrorTableOptions& options) {
  constexpr int kRounds = 100;
  std::vector<std::vector<Window>> windows;
  for (const Trial& trial : trials)
    windows.push_back(join_windows(trial.detections, options.min_probability));

  ErrorTable table{options.min_probability, std::vector(objects, std::vector<double>(objects)),
                   std::vector<double>(objects)};
  for (int object = 0; object < static_cast<int>(objects); ++object) {
    Column known{std::vector<Tally>(objects)};
    std::vector<std::size_t> unboxed;
    for (std::size_t i = 0; i < trials.size(); ++i) {
      if (trials[i].present[object] &&
          std::ranges::count(trials[i].boxes, object, &Annotation::object) == 0) {
        unboxed.push_back(i);
      } else {
        count_known(trials[i], windows[i], object, known);
      }
    }
    set_column(table, object, known, options.form);
    for (int round = 0; round < kRounds && !unboxed.empty(); ++round) {
      Column expected = known;
      for (const std::size_t i : unboxed) count_expected(windows[i], table, object, expected);
      set_column(table, object, expected, options.form);
    }
  }
  return table;
}

}  // namespace roomlab::scene
