#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <opencv2/core.hpp>

#include "roomlab/core/box.hpp"
#include "roomlab/core/error.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/core/hash.hpp"
#include "roomlab/core/labels.hpp"
#include "roomlab/core/model_file.hpp"
#include "roomlab/core/parallel.hpp"
#include "roomlab/core/score_table.hpp"
#include "roomlab/core/seed.hpp"
#include "support/support.hpp"

namespace roomlab {
namespace {

TEST_CASE("spellings of a label are one label") {
  const std::vector<std::string> labels{"kitchen", "Living Room"};
  CHECK(find_label(labels, "living_room") == 1);
  CHECK(find_label(labels, "livingroom") == 1);
  CHECK_FALSE(find_label(labels, "hall"));
  CHECK(did_you_mean("kichen", labels) == "; did you mean 'kitchen'?");
}

TEST_CASE("IoU equals a count of pixels") {
  CHECK(rc::check([] {
    const auto draw = [] { return static_cast<float>(*rc::gen::inRange(1, 12)); };
    const Box a{draw(), draw(), draw(), draw()};
    const Box b{draw(), draw(), draw(), draw()};
    cv::Mat1b cover(24, 24, uchar{0});
    for (const Box& box : {a, b}) cover(cv::Rect2f(box.x, box.y, box.width, box.height)) += 1;
    RC_ASSERT(std::abs(iou(a, b) - 1.0 * cv::countNonZero(cover == 2) / cv::countNonZero(cover)) < 1e-6);
  }));
}

TEST_CASE("draws have the stated distributions") {
  Random random(Seed{1}.derive("test"));
  constexpr int kDraws = 20000;
  double squares = 0;
  std::array<int, 3> counts{};
  for (int i = 0; i < kDraws; ++i) {
    squares += std::pow(random.normal(1, 2) - 1, 2);
    ++counts[random.weighted(std::array{1.0, 0.0, 3.0})];
  }
  CHECK(squares / kDraws == doctest::Approx(4).epsilon(0.03));
  CHECK(counts[1] == 0);
  CHECK(counts[2] == doctest::Approx(0.75 * kDraws).epsilon(0.02));
  CHECK(Seed{1}.derive("a", 0).value != Seed{1}.derive("a", 1).value);
}

TEST_CASE("a parallel loop reports its lowest failure") {
  const auto fail_from_300 = [](std::size_t i) {
    if (i >= 300) throw Error("{}", i);
  };
  CHECK_THROWS_WITH(parallel_for(1000, fail_from_300), "300");
}

TEST_CASE("a model file comes back whole, or is refused") {
  const testing::Scratch scratch;
  ScoreTable table({"a", "b"}, {"x", "y"});
  table.values = {1, 2, 4, 3};
  save_model(scratch / "t", table);
  CHECK(model_kind(scratch / "t") == "scores");
  CHECK(load_model<ScoreTable>(scratch / "t").select({"b"}).values == std::vector<float>{4, 3});

  const std::string bytes = read_file(scratch / "t");
  CHECK(hash_file(scratch / "t") == hash_bytes(bytes));
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::string damaged = bytes;
    damaged[i] ^= 4;
    CHECK_THROWS_AS(load_model<ScoreTable>(scratch.write("bad", damaged)), InputError);
    CHECK_THROWS_AS(load_model<ScoreTable>(scratch.write("bad", bytes.substr(0, i))), InputError);
  }
}

}  // namespace
}  // namespace roomlab
