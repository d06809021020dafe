#include "roomlab/draw/draw.hpp"

#include <doctest/doctest.h>

#include <opencv2/imgcodecs.hpp>

#include "roomlab/core/error.hpp"

namespace roomlab::draw {
namespace {

const cv::Vec3b kGrey(90, 90, 90);

cv::Mat3b grey_picture() { return cv::Mat3b(120, 160, kGrey); }

TEST_CASE("likely detections are outlined, on a copy") {
  const cv::Mat3b picture = grey_picture();
  const std::vector<std::string> objects{"bed", "lamp"};
  const std::vector<Detection> found{
      {1, {20, 40, 30, 50}, 0.9F}, {0, {100, 40, 30, 50}, 0.2F}, {0, {-500, 900, 30, 50}, 1}};
  const cv::Mat3b drawn = with_detections(picture, found, objects);
  CHECK(drawn(60, 20) == palette(1));
  CHECK(drawn(60, 35) == kGrey);
  CHECK(drawn(60, 100) == kGrey);
  CHECK(cv::norm(picture, grey_picture()) == 0);
}

TEST_CASE("regions are tinted, and negative labels are left clear") {
  const cv::Mat1i labels({1, 2}, {-1, 3});
  const cv::Mat3b drawn = with_regions(grey_picture(), labels, 1);
  CHECK(drawn(60, 40) == kGrey);
  CHECK(drawn(60, 120) == palette(3));
}

TEST_CASE("a bar's length follows its probability") {
  const auto length = [](double probability) {
    const std::vector<std::pair<std::string, double>> bars{{"hall", probability}};
    const cv::Mat3b line = with_bars(grey_picture(), bars).row(130);
    return static_cast<double>(std::ranges::count_if(line, [](cv::Vec3b c) { return c[0] != c[2]; }));
  };
  CHECK(length(0.25) / length(1) == doctest::Approx(0.25).epsilon(0.02));
}

TEST_CASE("a frame with only depth shows near as red, far as blue and holes as black") {
  const cv::Mat3b picture = picture_of({.depth = cv::Mat1f({1, 3}, {1, 7, 0})});
  CHECK(picture(0, 0)[2] > picture(0, 0)[0]);
  CHECK(picture(0, 1)[2] < picture(0, 1)[0]);
  CHECK(picture(0, 2) == cv::Vec3b());
}

TEST_CASE("a contact sheet holds pictures of any size, and survives PNG") {
  const std::vector<cv::Mat3b> pictures{grey_picture(), cv::Mat3b(), cv::Mat3b(10, 10, palette(0))};
  const cv::Mat3b sheet = contact_sheet(pictures, 2);
  CHECK(sheet.size() == cv::Size(324, 244));
  CHECK(sheet(184, 80) == palette(0));
  const std::string bytes = to_png(sheet);
  CHECK(cv::norm(sheet, cv::imdecode(std::vector<uchar>(bytes.begin(), bytes.end()), cv::IMREAD_COLOR)) == 0);
  CHECK(to_jpeg(sheet).starts_with("\xff\xd8"));
  CHECK_THROWS_AS(to_jpeg({}), Error);
}

}  // namespace
}  // namespace roomlab::draw
