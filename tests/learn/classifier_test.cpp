#include "roomlab/learn/classifier.hpp"

#include <doctest/doctest.h>

#include <numeric>

#include "roomlab/core/error.hpp"
#include "roomlab/core/model_file.hpp"
#include "roomlab/core/parallel.hpp"
#include "support/support.hpp"

namespace roomlab::learn {
namespace {

constexpr std::array kMethods{Method::network, Method::svm, Method::gmm};

struct Sample {
  std::vector<Matrix> blocks;
  Labelling labelling;
};

/// Examples of classes that take turns, in three folds.
Sample draw_sample(int count, int classes, const std::function<std::vector<double>(int label)>& draw) {
  Sample sample{{Matrix(count, static_cast<int>(draw(0).size()))}, {}};
  for (int c = 0; c < classes; ++c) sample.labelling.classes.push_back(fmt::format("class {}", c));
  for (int i = 0; i < count; ++i) {
    sample.labelling.items.push_back(std::to_string(i));
    sample.labelling.labels.push_back(i % classes);
    sample.labelling.folds.push_back(i / classes % 3);
    std::ranges::copy(draw(i % classes), sample.blocks[0].row(i).begin());
  }
  return sample;
}

/// Unit Gaussians whose means lie `gap` apart along the first of two features.
Sample gaussian_sample(int count, int classes, double gap, Seed seed) {
  Random random(seed);
  return draw_sample(count, classes, [&](int label) {
    return std::vector{random.normal(20 + gap * label), random.normal(20)};
  });
}

double accuracy_on(const Classifier& classifier, const Sample& sample) {
  const std::vector<int>& labels = sample.labelling.labels;
  return hit_rate(classifier.probabilities(sample.blocks), labels, balanced_importance(labels));
}

TEST_CASE("each method's probabilities come close to the true posterior") {
  const Sample train = gaussian_sample(600, 2, 2, Seed{1});
  const Sample test = gaussian_sample(300, 2, 2, Seed{2});
  for (const Method method : kMethods) {
    CAPTURE(method);
    const Matrix posterior = train_classifier(train.blocks, train.labelling, {.method = method}, Seed{3})
                                 .classifier.probabilities(test.blocks);
    double error = 0;
    for (int i = 0; i < posterior.rows; ++i) {
      error += std::abs(posterior(i, 1) - 1 / (1 + std::exp(-2 * (test.blocks[0](i, 0) - 21))));
    }
    CHECK(error / posterior.rows < 0.05);
  }
}

TEST_CASE("each method learns exclusive or, which a linear kernel cannot") {
  Random random(Seed{1});
  const auto corner = [&](int label) {
    const int side = random.integer(0, 1);
    return std::vector{random.normal(side, 0.1), random.normal(side ^ label, 0.1)};
  };
  const Sample train = draw_sample(180, 2, corner);
  const Sample test = draw_sample(200, 2, corner);
  const auto accuracy = [&](const ClassifierOptions& options) {
    return accuracy_on(train_classifier(train.blocks, train.labelling, options, Seed{}).classifier, test);
  };
  for (const Method method : kMethods) CHECK(accuracy({.method = method}) > 0.97);
  CHECK(accuracy({.kernels = {Kernel::linear}}) < 0.8);
}

TEST_CASE("summed kernels use what only the blocks together know") {
  const auto two_blocks = [](Seed seed) {
    Random random(seed);
    Sample sample = draw_sample(160, 4, [&](int c) { return std::vector{random.normal(2 + c % 2, 0.1)}; });
    sample.blocks.push_back(draw_sample(160, 4, [&](int c) {
                              return std::vector{random.normal(c < 2 ? 2000 : 3000, 100)};
                            }).blocks[0]);
    return sample;
  };
  const Sample train = two_blocks(Seed{1});
  for (const Kernel kernel : {Kernel::linear, Kernel::rbf, Kernel::chi_squared, Kernel::intersection}) {
    const auto trained =
        train_classifier(train.blocks, train.labelling, {.kernels = {Kernel::linear, kernel}}, {});
    CHECK(accuracy_on(trained.classifier, two_blocks(Seed{2})) > 0.97);
  }
}

TEST_CASE("an SVM for many examples agrees with the exact one, and keeps few of them") {
  const Sample train = gaussian_sample(600, 3, 2, Seed{1});
  const Sample test = gaussian_sample(300, 3, 2, Seed{2});
  const auto mean_gap = [](const Matrix& a, const Matrix& b) {
    return cv::norm(a.values, b.values, cv::NORM_L1) / static_cast<double>(a.values.size());
  };
  for (const Kernel kernel : {Kernel::linear, Kernel::rbf, Kernel::chi_squared, Kernel::intersection}) {
    CAPTURE(kernel);
    ClassifierOptions options{
        .scalings = {Scaling::standard}, .kernels = {kernel}, .costs = {0.1F}, .gammas = {1}};
    const auto exact = train_classifier(train.blocks, train.labelling, options, {});
    options.exact_examples = options.landmarks = 80;
    const auto sampled = train_classifier(train.blocks, train.labelling, options, {});
    CHECK(std::get<Svm>(exact.classifier.model).coefficients.rows > 80);
    CHECK(std::get<Svm>(sampled.classifier.model).coefficients.rows <= 80);
    CHECK(mean_gap(exact.held_out, sampled.held_out) < 0.03);
    CHECK(mean_gap(exact.classifier.probabilities(test.blocks),
                   sampled.classifier.probabilities(test.blocks)) < 0.03);
  }
}

TEST_CASE("rows that are taken in place are those that a copy would have") {
  ScoreTable table({"a", "b", "c", "d", "e"}, {"x", "y"});
  std::iota(table.values.begin(), table.values.end(), 0.F);
  std::vector<std::string> order = table.items;
  do {
    const std::vector some(order.begin(), order.begin() + 4);
    CHECK(take_rows(table, some) == rows_of(table, some));
  } while (std::ranges::next_permutation(order).found);
  CHECK_THROWS_WITH_AS(take_rows(table, {"a", "z"}), doctest::Contains("'z'"), InputError);
}

TEST_CASE("many items are scored as they would be alone") {
  const Sample train = gaussian_sample(60, 2, 2, Seed{1});
  const Sample all = gaussian_sample(4500, 2, 2, Seed{2});
  ScoreTable features(all.labelling.items, {"x", "y"});
  features.values = all.blocks[0].values;
  const auto trained = train_classifier(train.blocks, train.labelling, {}, {});
  std::vector<float> expected = trained.classifier.probabilities(all.blocks).values;
  std::ranges::copy(trained.held_out.values, expected.begin());
  CHECK(score_items(trained, train.labelling, {&features, 1}).values == expected);
}

TEST_CASE("held-out scores of noise are at chance, however well it can be memorised") {
  Random random(Seed{1});
  const Sample noise = draw_sample(240, 2, [&](int) {
    std::vector<double> values(80);
    for (double& value : values) value = random.normal();
    return values;
  });
  for (const Method method : kMethods) {
    const auto trained = train_classifier(noise.blocks, noise.labelling, {.method = method, .steps = 50}, {});
    CHECK(trained.trials[trained.chosen].accuracy < 0.62);
    CHECK(trained.trials[trained.chosen].loss > 0.65);
  }
  const auto sampled =
      train_classifier(noise.blocks, noise.labelling, {.exact_examples = 0, .landmarks = 200}, {});
  CHECK(sampled.trials[sampled.chosen].accuracy < 0.62);
}

TEST_CASE("huge constants and always-empty bins give finite answers") {
  for (const std::size_t size : {3, 100}) {
    const Sample sample = draw_sample(24, 2, [&](int label) {
      std::vector<double> values(size);
      values[0] = label * 9999;
      values[1] = 9999;
      return values;
    });
    for (const Method method : kMethods) {
      const auto trained = train_classifier(sample.blocks, sample.labelling, {.method = method}, {});
      CHECK(accuracy_on(trained.classifier, sample) == 1);
      const Matrix far =
          trained.classifier.probabilities(std::vector{Matrix(1, static_cast<int>(size), 1e9F)});
      CHECK(far(0, 0) + far(0, 1) == doctest::Approx(1));
    }
  }
}

TEST_CASE("a class that is absent from a fold's training side keeps its column, with a warning") {
  Sample sample = gaussian_sample(90, 3, 10, Seed{1});
  for (int i = 1; i < 90; i += 3) sample.labelling.folds[i] = 2;
  for (const Method method : kMethods) {
    CAPTURE(method);
    const auto trained = train_classifier(sample.blocks, sample.labelling, {.method = method}, {});
    REQUIRE(trained.warnings.size() == 1);
    CHECK(trained.warnings[0].find("'class 1' is absent from the training side of fold 2") !=
          std::string::npos);
    CHECK(trained.held_out(8, 2) > 0.5);
    CHECK(accuracy_on(trained.classifier, sample) > 0.95);
  }
}

TEST_CASE("classifiers still learn when every class lies in a fold of its own") {
  Sample sample = gaussian_sample(90, 3, 10, Seed{1});
  sample.labelling.folds = sample.labelling.labels;
  for (const Method method : kMethods) {
    const auto trained = train_classifier(sample.blocks, sample.labelling, {.method = method}, {});
    CHECK(accuracy_on(trained.classifier, sample) > 0.95);
  }
}

TEST_CASE("threads, and saving and loading, change no answer") {
  const Sample sample = gaussian_sample(150, 3, 2, Seed{1});
  const testing::Scratch scratch;
  for (const Method method : kMethods) {
    std::vector<TrainedClassifier> runs;
    for (const int threads : {1, 2}) {
      with_threads(threads, [&] {
        runs.push_back(
            train_classifier(sample.blocks, sample.labelling, {.method = method, .steps = 50}, Seed{4}));
      });
    }
    save_model(scratch / "model", runs[1].classifier);
    CHECK(runs[0].held_out == runs[1].held_out);
    CHECK(runs[0].classifier.probabilities(sample.blocks) ==
          load_model<Classifier>(scratch / "model").probabilities(sample.blocks));
  }
}

TEST_CASE("features and options that cannot work are refused with the cause") {
  Sample sample = gaussian_sample(30, 2, 2, Seed{1});
  const auto refuses = [&](const ClassifierOptions& options, const char* cause) {
    CHECK_THROWS_WITH_AS(train_classifier(sample.blocks, sample.labelling, options, {}),
                         doctest::Contains(cause), InputError);
  };
  refuses({.costs = {}}, "cost needs at least one candidate");
  refuses({.kernels = {Kernel::rbf, Kernel::rbf}}, "kernel has 2 entries");
  sample.blocks[0](3, 1) = -1;
  refuses({.kernels = {Kernel::chi_squared}}, "negative");
  sample.blocks[0](3, 1) = NAN;
  refuses({}, "not finite");
  sample.labelling.folds.assign(30, 0);
  refuses({}, "two folds");
}

TEST_CASE("calibration recovers known weights, and gives a misleading source none") {
  Random random(Seed{1});
  std::vector<Matrix> sources(3, Matrix(4000, 3));
  std::vector<int> labels;
  for (int i = 0; i < 4000; ++i) {
    std::array<double, 3> odds{};
    for (int c = 0; c < 3; ++c) {
      for (Matrix& source : sources) source(i, c) = static_cast<float>(random.normal());
      odds[c] =
          std::exp(2 * sources[0](i, c) + 0.5 * sources[1](i, c) - 0.2 * sources[2](i, c) + (c == 0 ? 1 : 0));
    }
    labels.push_back(static_cast<int>(random.weighted(odds)));
  }
  const Calibration fitted = fit_calibration(sources, labels, std::vector<float>(4000, 1));
  CHECK(std::abs(fitted.weights[0] - 2) < 0.15);
  CHECK(std::abs(fitted.weights[1] - 0.5) < 0.1);
  CHECK(fitted.weights[2] == 0);
  CHECK(std::abs(fitted.biases[0] - fitted.biases[1] - 1) < 0.15);
}

}  // namespace
}  // namespace roomlab::learn
