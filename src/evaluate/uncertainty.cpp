#include "roomlab/evaluate/uncertainty.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "roomlab/core/error.hpp"

namespace roomlab::evaluate {
namespace {

/// The positions of one room's items.
using Room = std::vector<std::size_t>;
/// Rooms by class. One with several labels goes with that of its first item.
using Strata = std::vector<std::vector<Room>>;

Strata rooms_by_class(std::span<const Outcome> outcomes, int classes) {
  std::map<std::string, Room> rooms;
  for (std::size_t i = 0; i < outcomes.size(); ++i) rooms[outcomes[i].room].push_back(i);
  Strata strata(classes);
  for (const auto& [name, room] : rooms) strata[outcomes[room.front()].truth].push_back(room);
  return strata;
}

/// The confusion matrix of one resample. Equal seeds draw equal rooms, which is what pairs two methods.
Confusion resample(std::span<const Outcome> outcomes, const Strata& strata, Seed seed) {
  Random random(seed);
  Confusion confusion(static_cast<int>(strata.size()));
  for (const std::vector<Room>& rooms : strata) {
    for (std::size_t drawn = 0; drawn < rooms.size(); ++drawn) {
      for (const std::size_t i : rooms[random.index(rooms.size())]) {
        confusion.add(outcomes[i].truth, outcomes[i].predicted);
      }
    }
  }
  return confusion;
}

Estimate with_interval(double value, std::vector<double> draws) {
  std::erase_if(draws, [](double draw) { return std::isnan(draw); });
  if (draws.empty()) return {value, value, value};
  std::ranges::sort(draws);
  const std::size_t tail = draws.size() / 40;
  return {value, draws[tail], draws[draws.size() - 1 - tail]};
}

/// What each room adds to the difference between two methods' mean class accuracies.
std::vector<double> room_advantages(std::span<const Outcome> first, std::span<const Outcome> second,
                                    const Strata& strata) {
  const Confusion confusion(static_cast<int>(strata.size()), first);
  int present = 0;
  for (int c = 0; c < confusion.classes(); ++c) present += confusion.support(c) > 0 ? 1 : 0;

  std::vector<double> advantages;
  for (const std::vector<Room>& rooms : strata) {
    for (const Room& room : rooms) {
      double& advantage = advantages.emplace_back();
      for (const std::size_t i : room) {
        const int truth = first[i].truth;
        const int lead = (first[i].predicted == truth ? 1 : 0) - (second[i].predicted == truth ? 1 : 0);
        advantage += lead / static_cast<double>(confusion.support(truth) * present);
      }
    }
  }
  return advantages;
}

}  // namespace

ConfusionEstimate bootstrap_confusion(std::span<const Outcome> outcomes, int classes, Seed seed,
                                      int resamples) {
  const Strata strata = rooms_by_class(outcomes, classes);
  std::vector<double> accuracies;
  std::vector<std::vector<double>> rates(static_cast<std::size_t>(classes) * classes);
  for (int draw = 0; draw < resamples; ++draw) {
    const Confusion drawn = resample(outcomes, strata, seed.derive("bootstrap", draw));
    accuracies.push_back(drawn.mean_class_accuracy());
    for (int cell = 0; cell < classes * classes; ++cell) {
      rates[cell].push_back(drawn.rate(cell / classes, cell % classes));
    }
  }

  const Confusion observed(classes, outcomes);
  ConfusionEstimate estimate{with_interval(observed.mean_class_accuracy(), accuracies)};
  for (int truth = 0; truth < classes; ++truth) {
    std::vector<Estimate>& row = estimate.rates.emplace_back();
    for (int answer = 0; answer < classes; ++answer) {
      row.push_back(with_interval(observed.rate(truth, answer), rates[truth * classes + answer]));
    }
  }
  return estimate;
}

Comparison compare_paired(std::span<const Outcome> first, std::span<const Outcome> second, int classes,
                          Seed seed, int resamples) {
  const auto same_item = [](const Outcome& a, const Outcome& b) {
    return a.truth == b.truth && a.room == b.room;
  };
  if (!std::ranges::equal(first, second, same_item)) {
    throw InputError("a paired test needs both methods' answers for the same items");
  }
  const Strata strata = rooms_by_class(first, classes);
  const std::vector<double> advantages = room_advantages(first, second, strata);
  const double observed =
      Confusion(classes, first).mean_class_accuracy() - Confusion(classes, second).mean_class_accuracy();

  constexpr double kRounding = 1e-12;
  Random random(seed.derive("permutation"));
  std::vector<double> differences;
  int as_extreme = 0;
  for (int draw = 0; draw < resamples; ++draw) {
    double exchanged = 0;
    for (const double advantage : advantages) exchanged += random.chance(0.5) ? advantage : -advantage;
    as_extreme += std::abs(exchanged) >= std::abs(observed) - kRounding ? 1 : 0;

    const Seed rooms = seed.derive("bootstrap", draw);
    differences.push_back(resample(first, strata, rooms).mean_class_accuracy() -
                          resample(second, strata, rooms).mean_class_accuracy());
  }
  // The observed arrangement is one of the possible ones, so the p-value is never zero.
  return {with_interval(observed, differences), (as_extreme + 1.0) / (resamples + 1.0)};
}

}  // namespace roomlab::evaluate
