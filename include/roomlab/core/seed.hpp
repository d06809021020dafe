#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace roomlab {

/// The root of some randomness. Derive one for each purpose and item, and never share a generator
/// between tasks: results then do not depend on how work was scheduled.
struct Seed {
  std::uint64_t value = 0;

  Seed derive(std::string_view purpose, std::uint64_t item = 0) const;
};

/// A small, fast generator (SplitMix64) whose draws, unlike those of <random>'s distributions, are
/// the same with every standard library.
class Random {
 public:
  explicit Random(Seed seed) : state_(seed.value) {}

  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  /// In [0, 1).
  double uniform() { return static_cast<double>(next() >> 11) * 0x1p-53; }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  bool chance(double probability) { return uniform() < probability; }
  double normal(double mean = 0, double deviation = 1);

  /// In [0, count).
  std::size_t index(std::size_t count) { return next() % count; }
  /// In [low, high], both included.
  int integer(int low, int high) { return low + static_cast<int>(index(high - low + 1)); }
  /// An index drawn in proportion to the weights.
  std::size_t weighted(std::span<const double> weights);

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[index(i)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace roomlab
