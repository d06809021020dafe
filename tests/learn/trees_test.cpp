#include "roomlab/learn/trees.hpp"

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <numeric>

#include "roomlab/learn/boosting.hpp"
#include "support/vector_targets.hpp"

namespace roomlab::learn {
namespace {

using ByteRows = std::vector<std::uint8_t>;

ByteRows random_bytes(std::size_t count, Random& random) {
  ByteRows bytes(count);
  for (std::uint8_t& byte : bytes) byte = random.integer(0, 255);
  return bytes;
}

Ensemble random_ensemble(int features, Random& random) {
  Ensemble ensemble{.depth = random.integer(1, Tree::kMaxDepth), .stage_size = random.integer(1, 4)};
  ensemble.trees.resize(ensemble.stage_size * random.integer(1, 6));
  for (Tree& tree : ensemble.trees) {
    for (auto& feature : tree.features) feature = random.index(features);
    for (auto& threshold : tree.thresholds) threshold = random.integer(0, 255);
    for (auto& leaf : tree.leaves) leaf = static_cast<std::int8_t>(random.integer(-128, 127));
  }
  return ensemble;
}

int walk_down(std::span<const Tree> trees, int depth, const std::uint8_t* row) {
  int sum = 0;
  for (const Tree& tree : trees) {
    int node = 0;
    for (int level = 0; level < depth; ++level)
      node = 2 * node + (row[tree.features[node]] > tree.thresholds[node] ? 2 : 1);
    sum += tree.leaves[node + 1 - (1 << depth)];
  }
  return sum;
}

std::vector<int> first_numbers(int count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

TEST_CASE("a table of bytes holds its rows, at any size") {
  CHECK(rc::check([](std::uint64_t seed) {
    Random random(Seed{seed});
    const std::size_t rows = random.index(150);
    const std::size_t width = 1 + random.index(50);
    const ByteRows values = random_bytes(rows * width, random);
    const ByteTable table = table_of_rows(values, width);
    const Columns columns = table.view();
    for (std::size_t i = 0; i < values.size(); ++i)
      RC_ASSERT(columns.starts[i % width][i / width] == values[i]);
  }));
}

TEST_CASE("the cascade equals walking each row down each tree, with every instruction set") {
  testing::on_every_vector_target([] {
    CHECK(rc::check([](std::uint64_t seed) {
      Random random(Seed{seed});
      constexpr int kWidth = 9;
      const int rows = random.integer(1, 200);
      const ByteRows values = random_bytes(rows * kWidth, random);
      const ByteTable table = table_of_rows(values, kWidth);
      Ensemble ensemble = random_ensemble(kWidth, random);
      for (std::size_t k = 0; k < ensemble.stages(); ++k) ensemble.floors.push_back(random.integer(-300, 0));
      std::vector<Sum> starts(whole_blocks(rows), kRejected);
      for (int i = 0; i < rows; ++i) starts[i] = random.chance(0.3) ? kRejected : random.integer(-50, 50);

      std::vector<Sum> sums = starts;
      const Survivors survivors = run_cascade(ensemble, table.view(), sums);
      const std::vector<float> outputs = predict(ensemble, table.view());
      std::vector<int> expected;
      for (int i = 0; i < rows; ++i) {
        bool alive = starts[i] != kRejected;
        int sum = 0;
        for (std::size_t k = 0; k < ensemble.stages(); ++k) {
          sum += walk_down(ensemble.stage(k), ensemble.depth, &values[i * kWidth]);
          alive = alive && starts[i] + sum >= ensemble.floors[k];
        }
        RC_ASSERT(outputs[i] == static_cast<float>(sum));
        if (!alive) continue;
        expected.push_back(i);
        RC_ASSERT(sums[i] == starts[i] + sum);
      }
      RC_ASSERT(survivors.rows == expected);
    }));
  });
}

TEST_CASE("one boosted stump finds the split that trying them all finds") {
  testing::on_every_vector_target([] {
    Random random(Seed{3});
    constexpr int kRows = 400;
    constexpr int kWidth = 37;
    const ByteRows values = random_bytes(kRows * kWidth, random);
    std::vector<float> targets(kRows);
    for (float& target : targets) target = random.chance(0.5) ? 0.05F : -0.05F;
    const GradientBoosting stump{.loss = GradientBoosting::Loss::huber,
                                 .trees = 1,
                                 .depth = 1,
                                 .damping = 1,
                                 .rows_per_tree = 2 * kRows};
    const Tree tree =
        boost_trees(table_of_rows(values, kWidth).view(), first_numbers(kWidth), targets, stump, {}).trees[0];

    const auto merit = [&](int feature, int threshold) {
      std::array<double, 2> totals{};
      std::array<double, 2> counts{1, 1};
      for (int i = 0; i < kRows; ++i) {
        const int side = values[i * kWidth + feature] > threshold ? 1 : 0;
        totals[side] += targets[i];
        ++counts[side];
      }
      return totals[0] * totals[0] / counts[0] + totals[1] * totals[1] / counts[1];
    };
    double best = 0;
    for (int feature = 0; feature < kWidth; ++feature) {
      for (int threshold = 3; threshold < 255; threshold += 4)
        best = std::max(best, merit(feature, threshold));
    }
    CHECK(merit(tree.features[0], tree.thresholds[0]) / best == doctest::Approx(1));
  });
}

/// Rows whose class depends on two of their features, the 20th and 21st.
struct HiddenRule {
  static constexpr int kWidth = 40;
  ByteTable table;
  std::vector<float> labels;

  explicit HiddenRule(Seed seed) {
    Random random(seed);
    const ByteRows values = random_bytes(2000 * kWidth, random);
    table = table_of_rows(values, kWidth);
    for (std::size_t i = 0; i < values.size(); i += kWidth)
      labels.push_back(values[i + 20] > 150 && values[i + 21] < 100 ? 1 : 0);
  }

  double accuracy_of(const Ensemble& ensemble) const {
    const std::vector<float> outputs = predict(ensemble, table.view());
    double right = 0;
    for (std::size_t i = 0; i < labels.size(); ++i) right += (outputs[i] > 0) == (labels[i] > 0) ? 1 : 0;
    return right / static_cast<double>(labels.size());
  }
};

TEST_CASE("both kinds of boosting learn a rule that holds on new rows") {
  const HiddenRule train(Seed{1});
  const HiddenRule test(Seed{2});
  const Ensemble trees = boost_trees(train.table.view(), first_numbers(HiddenRule::kWidth), train.labels,
                                     {.trees = 60, .features_per_tree = 16}, {});
  CHECK(test.accuracy_of(trees) > 0.98);

  const std::vector<FeatureGroup> groups{{0, 20}, {20, 4}, {24, 16}};
  const Ensemble forests = boost_forests(train.table.view(), groups, train.labels, {.rounds = 8}, {});
  CHECK(test.accuracy_of(forests) > 0.98);
  for (const Tree& tree : forests.stage(0)) {
    for (const int feature : tree.features) CHECK((feature >= 20 && feature < 24));
  }
}

TEST_CASE("trees that saw no example change nothing") {
  const ByteRows row(8, 200);
  const Ensemble trees = boost_trees(table_of_rows({}, 8).view(), first_numbers(8), {},
                                     {.loss = GradientBoosting::Loss::huber, .trees = 2}, {});
  CHECK(predict(trees, table_of_rows(row, 8).view()) == std::vector<float>{0});
}

TEST_CASE("a mean of ensembles gives the mean output, and its cascade passes only the best rows") {
  const HiddenRule train(Seed{1});
  const HiddenRule test(Seed{2});
  std::vector<Ensemble> members;
  for (const std::uint64_t seed : {1, 2}) {
    members.push_back(boost_trees(train.table.view(), first_numbers(HiddenRule::kWidth), train.labels,
                                  {.trees = 20, .features_per_tree = 16}, {seed}));
  }
  Ensemble mean = mean_ensemble(members);
  const Columns rows = test.table.view();
  CHECK(predict(mean, rows)[7] ==
        doctest::Approx((predict(members[0], rows)[7] + predict(members[1], rows)[7]) / 2));

  std::vector<Sum> sums(whole_blocks(rows.rows));
  fit_cascade(mean, train.table.view(), sums, 0.1);
  const std::vector<int> survivors = run_cascade(mean, rows, sums).rows;
  CHECK((survivors.size() > 20 && survivors.size() < 220));
  CHECK(std::ranges::all_of(survivors, [&](int row) { return test.labels[row] > 0; }));
}

}  // namespace
}  // namespace roomlab::learn
