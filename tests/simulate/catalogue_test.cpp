#include "roomlab/simulate/catalogue.hpp"

#include <doctest/doctest.h>

#include <opencv2/imgproc.hpp>
#include <set>

#include "roomlab/core/labels.hpp"

namespace roomlab::simulate {

TEST_CASE("a catalogue's captions name its boxes, and the boxes cover its furniture") {
  const Dataset catalogue = simulate_catalogue({.train = 24, .test = 8, .groups = 0.6}, {1});
  CHECK(std::ranges::count_if(catalogue.records, &Record::is_training) == 24);
  std::set<std::size_t> noun_counts;
  for (std::size_t i = 0; i < catalogue.size(); ++i) {
    const Record& record = catalogue.records[i];
    cv::Mat1b grey;
    cv::cvtColor(catalogue.load(i).colour, grey, cv::COLOR_BGR2GRAY);
    cv::Mat1b ink = grey < 200;
    const int all_ink = cv::countNonZero(ink);
    std::set<int> nouns;
    for (const auto& [noun, box, ignored] : record.annotations) {
      nouns.insert(noun);
      CHECK(label_key(record.caption).find(catalogue.objects[noun]) != std::string::npos);
      ink(cv::Rect2f(box.x, box.y, box.width, box.height)) = 0;
    }
    CHECK(cv::countNonZero(ink) <= all_ink / 10);
    noun_counts.insert(nouns.size());
  }
  CHECK(noun_counts == std::set<std::size_t>{1, 2, 3, 4});
}

TEST_CASE("a catalogue's test pictures do not depend on how many it has for training") {
  const Dataset few = simulate_catalogue({.train = 1, .test = 1}, {2});
  const Dataset more = simulate_catalogue({.train = 3, .test = 1}, {2});
  CHECK(cv::norm(few.load(1).colour, more.load(3).colour) == 0);
  CHECK(cv::norm(few.load(0).colour, few.load(1).colour) > 0);
}

}  // namespace roomlab::simulate
