#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "roomlab/core/error.hpp"
#include "roomlab/core/parallel.hpp"
#include "roomlab/simulate/simulate.hpp"
#include "simulate/world.hpp"

namespace roomlab::simulate {
namespace {

bool has_tag(const Record& record, std::string_view tag) { return std::ranges::count(record.tags, tag) > 0; }

TEST_CASE("frames do not depend on the threads, nor test rooms on the training rooms") {
  Dataset few, many;
  with_threads(1, [&] { few = simulate_views({{{}, 1, 1}, 2}, {5}).dataset; });
  with_threads(2, [&] { many = simulate_views({{{}, 3, 1}, 2}, {5}).dataset; });
  const Frame a = few.load(few.size() - 1), b = many.load(many.size() - 1);
  CHECK(cv::norm(a.colour, b.colour) == 0);
  CHECK(cv::norm(a.depth, b.depth) == 0);
  CHECK(cv::norm(a.colour, few.load(few.size() - 3).colour) > 0);
}

TEST_CASE("recipes that differ in their seed share no room") {
  Recipe recipe{.views = {{{}, 1, 0}, 1}};
  const Dataset first = simulate(recipe, {1});
  recipe.seed = 1;
  const Dataset second = simulate(recipe, {1});
  CHECK(first.records[0].room != second.records[0].room);
  CHECK(cv::norm(first.load(0).depth, second.load(0).depth) > 0);
}

TEST_CASE("sweeps follow the paper's protocol") {
  const Dataset dataset = simulate_sweeps({}, {6}).dataset;
  REQUIRE(dataset.size() == 6 * 300);
  CHECK(std::ranges::count_if(dataset.records, &Record::is_training) == 3 * 300);
  CHECK(dataset.records[0].room.ends_with("double"));
  std::vector<double> pans, tilts;
  for (const Record& record : std::span(dataset.records).first(300)) {
    const cv::Matx33f& axes = record.pose->world_from_camera;
    CHECK(record.pose->position[2] == doctest::Approx(1.45));
    pans.push_back(degrees(std::atan2(axes(1, 2), axes(0, 2))));
    tilts.push_back(degrees(std::asin(axes(2, 2))));
  }
  CHECK(std::ranges::max(pans) - std::ranges::min(pans) == doctest::Approx(60).epsilon(0.01));
  CHECK(std::ranges::max(tilts) == doctest::Approx(10).epsilon(0.01));
  CHECK(std::ranges::min(tilts) == doctest::Approx(-10).epsilon(0.01));
}

TEST_CASE("a robot visits every room at its own speed, and drives through nothing") {
  for (int rooms = 1; rooms <= 6; ++rooms) {
    const auto building = static_cast<Building>(rooms % 2);
    const Simulation walk = simulate_walk({.building = building,
                                           .rooms = rooms,
                                           .rate = 1,
                                           .turn_speed = 90,
                                           .height = 0.3,
                                           .sensor = {.scale = 0.1}},
                                          {7});
    const std::vector<Record>& records = walk.dataset.records;
    std::set<std::string> visited;
    for (std::size_t i = 0; i + 1 < records.size(); ++i) {
      visited.insert(records[i].room);
      CHECK(*records[i + 1].time - *records[i].time == doctest::Approx(1));
      const cv::Vec3f step = records[i].pose->world_from_camera.t() *
                             (records[i + 1].pose->position - records[i].pose->position);
      CHECK(cv::norm(step) <= 0.501);
      if (step[2] < 0.01 || step[2] < 0.98 * cv::norm(step)) continue;
      const Truth truth = walk.truth(i);
      CHECK(truth.depth(cv::Point(truth.camera.project(step))) > step[2]);
    }
    CHECK(visited.size() == rooms + (building == Building::office ? 1 : rooms < 5 ? 2 : 3));
  }
}

TEST_CASE("a web photo has no depth, and shows the object that it is of") {
  const Dataset dataset = simulate_web({.per_scene = 0, .per_object = 3}, {8}).dataset;
  REQUIRE(dataset.size() == 21);
  for (int i = 0; i < 21; ++i) {
    CHECK(std::ranges::any_of(dataset.records[i].annotations,
                              [i](const Annotation& a) { return a.object == i / 3 && !a.ignored; }));
  }
  const Frame frame = dataset.load(0);
  CHECK(frame.colour.size() == cv::Size(320, 240));
  CHECK(frame.depth.empty());
  CHECK_FALSE(frame.camera.known());
}

TEST_CASE("tags are as incomplete and as noisy as asked") {
  const auto share = [](const TagNoise& noise, std::string_view tag) {
    const Dataset dataset = simulate_tags({{Building::home, {"bedroom"}}, 2000, noise}, {9});
    return std::ranges::count_if(dataset.records, [tag](const Record& r) { return has_tag(r, tag); }) /
           2000.0;
  };
  CHECK(share({1, 1, 0}, "bed") > 0.9);
  CHECK(share({1, 1, 0}, "toilet") == 0);
  CHECK(std::abs(share({0.7, 1, 0}, "bedroom") - 0.7) < 0.04);
  CHECK(std::abs(share({1, 0.5, 0}, "bed") / share({1, 1, 0}, "bed") - 0.5) < 0.04);
  CHECK(std::abs(share({1, 1, 0.1}, "toilet") - 0.1) < 0.03);
}

TEST_CASE("impossible requests are refused with their cause") {
  using doctest::Contains;
  CHECK_THROWS_WITH_AS(simulate_views({{{Building::office, {"kitchen"}}}}, {}),
                       Contains("no scene 'kitchen', only office, hall"), InputError);
  CHECK_THROWS_WITH_AS(simulate_views({{{Building::office, {"Meeting_Room", "conference room"}}}}, {}),
                       Contains("twice"), InputError);
  CHECK_THROWS_WITH_AS(simulate_views({{{}, 0, 0}}, {}), Contains("both be 0"), InputError);
  CHECK_THROWS_WITH_AS(simulate_views({{{}, 1000, 1000}, 1000}, {}), Contains("limit"), InputError);
  CHECK_THROWS_WITH_AS(simulate_views({{{}, 1, 1, {3}}}, {}), Contains("train_work_places"), InputError);
  CHECK_THROWS_WITH_AS(simulate_web({{Building::office, {"hall"}}, 0, 1}, {}),
                       Contains("photos of a monitor"), InputError);
  CHECK_THROWS_WITH_AS(check_recipe({.walk = {.rooms = 2}}, true), Contains("'walk.rooms' needs simulate"),
                       InputError);
  CHECK_THROWS_WITH_AS(check_recipe({.seed = 2}, false), Contains("'seed' needs format"), InputError);
}

}  // namespace
}  // namespace roomlab::simulate
