#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "roomlab/core/parallel.hpp"
#include "simulate/shots.hpp"

namespace roomlab::simulate {
namespace {

constexpr int kRoomsOfEachType = 150;

std::multiset<std::string_view> contents(const Site& site) {
  World world;
  site.build(world);
  std::multiset<std::string_view> names;
  for (const Item& item : world.items) names.insert(item.name);
  return names;
}

/// Square roots of the shares of colours, so that distances between them are Hellinger's.
std::vector<float> colour_histogram(const cv::Mat3b& picture, int levels) {
  std::vector<float> histogram(levels * levels * levels);
  const int step = 256 / levels;
  for (const cv::Vec3b& colour : picture)
    ++histogram[(colour[0] / step * levels + colour[1] / step) * levels + colour[2] / step];
  for (float& bin : histogram) bin = std::sqrt(bin / picture.total());
  return histogram;
}

/// The accuracy on test rooms of kernel ridge regression, with a Gaussian kernel.
double histogram_accuracy(const Dataset& dataset, int levels) {
  const auto histograms = parallel_map(
      dataset.size(), [&](std::size_t i) { return colour_histogram(dataset.load(i).colour, levels); });
  const auto kernel = [&](std::size_t a, std::size_t b) {
    return std::exp(-2 * cv::norm(histograms[a], histograms[b], cv::NORM_L2SQR));
  };
  std::vector<std::size_t> train, test;
  for (std::size_t i = 0; i < dataset.size(); ++i)
    (dataset.records[i].is_training() ? train : test).push_back(i);

  const int count = static_cast<int>(train.size()), scenes = static_cast<int>(dataset.scenes.size());
  cv::Mat1d gram = cv::Mat1d::eye(count, count), targets(count, scenes, -1.0 / scenes), weights;
  for (int i = 0; i < count; ++i) {
    for (int j = 0; j < count; ++j) gram(i, j) += kernel(train[i], train[j]);
    targets(i, dataset.records[train[i]].scene) += 1;
  }
  cv::solve(gram, targets, weights, cv::DECOMP_CHOLESKY);
  const auto correct = std::ranges::count_if(test, [&](std::size_t frame) {
    std::vector<double> scores(scenes);
    for (int i = 0; i < count; ++i) {
      const double similarity = kernel(frame, train[i]);
      for (int scene = 0; scene < scenes; ++scene) scores[scene] += similarity * weights(i, scene);
    }
    return std::ranges::max_element(scores) - scores.begin() == dataset.records[frame].scene;
  });

  return static_cast<double>(correct) / test.size();
}

TEST_CASE("colours do not give the scene away") {
  for (const Building building : {Building::office, Building::home}) {
    const Dataset dataset = simulate_views({{{building}, 200, 200}, 1, {.scale = 0.25}}, {1}).dataset;
    for (const int levels : {4, 8}) {
      const double accuracy = histogram_accuracy(dataset, levels), chance = 1.0 / dataset.scenes.size();
      MESSAGE("histograms of ", levels * levels * levels, " colours score ", accuracy, " where chance is ",
              chance);
      CHECK(accuracy <= chance + 0.15);
    }
  }
}

TEST_CASE("nearly every room has the furniture that makes it that room") {
  using enum RoomType;
  const std::vector<std::tuple<Building, RoomType, std::string_view>> needs{
      {Building::office, office, "monitor"},
      {Building::office, hall, "door"},
      {Building::office, conference_room, "table"},
      {Building::office, bathroom, "soap dispenser"},
      {Building::home, living_room, "sofa"},
      {Building::home, dining_room, "dining table"},
      {Building::home, bedroom, "bed"},
      {Building::home, kitchen, "sink"},
      {Building::home, kitchen, "fridge"},
      {Building::home, bathroom, "toilet"}};
  for (const auto& [building, type, name] : needs) {
    int furnished = 0;
    for (int i = 0; i < kRoomsOfEachType; ++i) {
      furnished += contents({building, type, Style::everyday, 0, Seed{2}.derive("room", i)}).contains(name);
    }
    CAPTURE(std::string(name));
    CHECK(furnished >= 0.97 * kRoomsOfEachType);
  }
}

TEST_CASE("an office has the work places asked for") {
  for (int i = 0; i < kRoomsOfEachType; ++i) {
    const int work_places = 1 + i % 2;
    const Site site{Building::office, RoomType::office, Style::everyday, work_places,
                    Seed{3}.derive("room", i)};
    CHECK(contents(site).count("desk") == work_places);
  }
}

TEST_CASE("a sink is not hidden by the worktop that it is let into") {
  const Dataset dataset = simulate_views({{{Building::home, {"kitchen"}}, 40, 0}, 2}, {5}).dataset;
  int sinks = 0, clear = 0;
  for (const Record& record : dataset.records) {
    for (const Annotation& annotation : record.annotations) {
      if (dataset.objects[annotation.object] != "sink") continue;
      ++sinks;
      clear += !annotation.ignored;
    }
  }
  CHECK(clear > 0.75 * sinks);
}

TEST_CASE("views show every object, but not every view shows a telling one") {
  for (const Building building : {Building::office, Building::home}) {
    const Dataset dataset = simulate_views({{{building}, 25, 0}, 4}, {4}).dataset;
    std::vector<int> boxes(dataset.objects.size()), blank(dataset.scenes.size());
    for (const Record& record : dataset.records) {
      bool telling = false;
      for (const Annotation& annotation : record.annotations) {
        boxes[annotation.object] += !annotation.ignored;
        telling |= !annotation.ignored && dataset.objects[annotation.object] != "door";
      }
      blank[record.scene] += !telling;
    }

    CHECK(std::ranges::min(boxes) >= 5);
    CHECK(std::ranges::min(blank) >= 1);
  }
}

}  // namespace
}  // namespace roomlab::simulate
