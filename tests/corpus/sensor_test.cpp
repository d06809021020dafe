#include <array>
#include <bit>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "fixture.hpp"

namespace roomlab::corpus {
namespace {

/// A JPEG file whose EXIF data says to turn it a quarter clockwise.
std::string turned_jpeg(const cv::Mat3b& stored) {
  using namespace std::string_literals;
  return file_of(stored, ".jpg")
      .insert(2,
              "\xFF\xE1\0\x22"
              "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0"s);
}

std::string bytes_of(const std::vector<float>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float)};
}

/// LZF with nothing but literal runs, after PCD's two sizes.
std::string as_literal_runs(const std::string& plain) {
  std::string runs;
  for (std::size_t i = 0; i < plain.size(); i += 32) {
    const std::string run = plain.substr(i, 32);
    runs += static_cast<char>(run.size() - 1) + run;
  }
  const std::array sizes{static_cast<std::uint32_t>(runs.size()), static_cast<std::uint32_t>(plain.size())};
  return std::string(reinterpret_cast<const char*>(sizes.data()), sizeof sizes) + runs;
}

}  // namespace

TEST_CASE_FIXTURE(UserFolder, "depth is scaled as the manifest says, or refused with the cause") {
  picture("a.png");
  cv::Mat1w stored(100, 200, 5000);
  stored(3, 4) = 0;
  write("d.png", file_of(stored));
  write("frames.csv", "image,depth\na.png,d.png\n");
  CHECK_HAS(refusal_of("frames"), "needs 'depth_scale'");
  give_camera(2.5);
  CHECK_HAS(refusal_of("frames"), "puts the room 2e+03 m away");
  give_camera(2.5e6);
  CHECK_HAS(refusal_of("frames"), "puts the room 0.002 m away");

  give_camera(5000);
  manifest.sensor.camera_height = 1.2F;
  manifest.sensor.camera_pitch = 30;
  const Frame frame = import("frames").dataset.load(0);
  CHECK(frame.depth(0, 0) == doctest::Approx(1));
  CHECK(frame.depth(3, 4) == 0);
  CHECK(frame.floor->height_of({0, 0, 2.4F}) == doctest::Approx(0));
  manifest.sensor.radial_depth = true;
  CHECK(import("frames").dataset.load(0).depth(0, 0) ==
        doctest::Approx(1 / std::hypot(1, 99.5 / 200, 49.5 / 200)).epsilon(1e-3));

  write("d.png", file_of(cv::Mat1w(50, 100, 5000)));
  CHECK_HAS(refusal_of("frames"), "it is 100x50, but the picture is 200x100");
  write("d.png", file_of(cv::Mat1b(100, 200, 99)));
  CHECK_HAS(refusal_of("frames"), "of 8 bits");
}

TEST_CASE_FIXTURE(UserFolder, "a turned and shrunk photo keeps its box on its object") {
  cv::Mat3b stored(100, 200, cv::Vec3b());
  stored(cv::Rect(0, 0, 80, 40)) = cv::Vec3b(255, 255, 255);
  write("a.jpg", turned_jpeg(stored));
  const std::string shapes = R"("shapes": [{"label": "lamp", "points": [[60, 0], [100, 80]]}]})";
  write("a.json", R"({"imageWidth": 100, "imageHeight": 200, )" + shapes);
  for (const int max_side : {640, 100}) {
    manifest.sensor.max_side = max_side;
    const Dataset photo = import("labelme").dataset;
    const Box box = photo.records[0].annotations.at(0).box;
    const cv::Mat3b colour = photo.load(0).colour;
    CHECK(colour.rows == std::min(max_side, 200));
    CHECK(cv::mean(colour(cv::Rect2f(box.x, box.y, box.width, box.height)))[0] > 250);
  }
  write("a.json", R"({"imageWidth": 200, "imageHeight": 100, )" + shapes);
  CHECK_HAS(refusal_of("labelme"), "ignores EXIF rotation");
}

TEST_CASE_FIXTURE(UserFolder, "undistortion moves a picture and its boxes together") {
  // With k1 = -0.4, the ray x = 0.45 is seen at 0.45 (1 - 0.4 * 0.45^2) = 0.41355: column 182.2, not 189.5.
  cv::Mat3b seen(100, 200, cv::Vec3b());
  seen(cv::Rect(180, 48, 5, 4)) = cv::Vec3b(255, 255, 255);
  write("a.png", file_of(seen));
  write("a.json", R"({"shapes": [{"label": "spot", "points": [[180, 48], [185, 52]]}]})");
  give_camera(1000);
  manifest.sensor.camera.distortion = {-0.4F};
  const Dataset photo = import("labelme").dataset;
  cv::Mat1b grey;
  cv::extractChannel(photo.load(0).colour, grey, 0);
  const cv::Moments spot = cv::moments(grey > 128, true);
  const Box box = photo.records[0].annotations.at(0).box;
  CHECK(std::abs(spot.m10 / spot.m00 - 189.25) < 0.6);
  CHECK(std::abs(box.x + box.width / 2 - 0.5 - 189.25) < 0.3);
}

TEST_CASE_FIXTURE(UserFolder, "depth from a second camera is moved into the colour camera's view") {
  picture("a.png");
  cv::Mat1w stored(50, 100, 4000);
  stored.colRange(40, 60) = 1000;  // A post, 0.2 m wide and 1 m away.
  write("d.png", file_of(stored));
  give_camera(1000);
  manifest.sensor.depth_camera = {.lens = {{100, 100, 49.5, 24.5}}, .translation = {0.1F, 0, 0}};
  const cv::Mat1f row =
      load_frame(manifest.root / "a.png", manifest.root / "d.png", manifest.sensor).depth.row(50);
  // The post now spans x = 0 to 0.2 m, and the wall that it hid from the depth camera is missing.
  CHECK(cv::norm(row.colRange(100, 140) - 1, cv::NORM_INF) < 1e-5);
  CHECK(cv::norm(row.colRange(140, 200) - 4, cv::NORM_INF) < 1e-5);
  CHECK(cv::countNonZero(row.colRange(85, 100)) == 0);
  CHECK(cv::norm(row.colRange(5, 85) - 4, cv::NORM_INF) < 1e-5);
}

TEST_CASE("an organised PCD keeps its grid in all three encodings") {
  const testing::Scratch scratch;
  const Camera camera{10, 11, 3.5, 2.5};
  const auto red = std::bit_cast<float>(0x00FF0102);
  std::string text;
  std::vector<float> by_point;
  std::vector<float> by_field(4 * 48);
  for (int i = 0; i < 48; ++i) {
    cv::Vec3f point = camera.back_project(i % 8, std::floor(i / 8.0F), 1 + i * 0.1F);
    if (i == 9) point = cv::Vec3f::all(NAN);
    if (i == 10) point[2] = INFINITY;
    text += fmt::format("{} {} {} {}\r\n", point[0], point[1], point[2],
                        i % 2 == 0 ? "16711938" : fmt::to_string(red));
    for (int field = 0; field < 4; ++field)
      by_point.push_back(by_field[field * 48 + i] = field < 3 ? point[field] : red);
  }
  const auto load = [&](const std::string& size, const std::string& data) {
    const std::string header = "# .PCD v0.7\nFIELDS x y z rgb\nSIZE 4 4 4 4\nTYPE F F F F\nCOUNT 1 1 1 1\n";
    return load_frame({}, scratch.write("a.pcd", header + size + "\nDATA " + data), {});
  };
  for (const std::string& data : {"ascii\n" + text, "binary\n" + bytes_of(by_point),
                                  "binary_compressed\n" + as_literal_runs(bytes_of(by_field))}) {
    const Frame frame = load("WIDTH 8\nHEIGHT 6", data);
    REQUIRE(frame.size() == cv::Size(8, 6));
    CHECK(cv::countNonZero(frame.depth) == 46);
    CHECK(frame.depth(1, 1) + frame.depth(1, 2) == 0);
    CHECK(frame.depth(5, 7) == doctest::Approx(5.7));
    CHECK(frame.colour(0, 0) == cv::Vec3b(2, 1, 255));
    CHECK(frame.colour(0, 1) == cv::Vec3b(2, 1, 255));
    CHECK(frame.camera.fy == doctest::Approx(11));
    CHECK(frame.camera.cx == doctest::Approx(3.5));
    CHECK_HAS(refusal([&] { load("WIDTH 48\nHEIGHT 1", data); }), "not organised");
    CHECK_THROWS_AS(load("WIDTH 8\nHEIGHT 6", data.substr(0, data.size() - 30)), BadFrame);
    CHECK_THROWS_AS(load("WIDTH 4000\nHEIGHT 4000", data), BadFrame);
  }
}

TEST_CASE("a PCD whose colours are too wide, or whose packed data is empty, is refused") {
  const testing::Scratch scratch;
  const auto refusal_of = [&](const std::string& sizes, const std::string& data) {
    const std::string file =
        "FIELDS x y z rgb\nSIZE " + sizes + "\nTYPE F F F F\nWIDTH 2\nHEIGHT 2\nDATA " + data;
    return refusal([&] { load_frame({}, scratch.write("a.pcd", file), {}); });
  };
  CHECK_HAS(refusal_of("4 4 4 8", "binary\n" + std::string(80, 0)), "its colours have 8 bytes");
  CHECK_HAS(refusal_of("4 4 4 4", "binary_compressed\n" + std::string(8, 0)), "a.pcd: ");
}

TEST_CASE("a Swissranger's lens is recovered, so that a flat wall is flat") {
  std::array<std::string, 4> blocks{"% Calibrated Distance\n", "% Calibrated xVector\n",
                                    "% Calibrated yVector\n", "% Amplitude\n"};
  for (int v = 0; v < 36; ++v) {
    for (int u = 0; u < 44; ++u) {
      const cv::Vec2d seen((u - 21.5) / 60, (v - 17.5) / 60);
      cv::Vec2d ray = seen;
      for (int step = 0; step < 50; ++step) ray = seen / (1 - 0.4 * ray.dot(ray));
      const double z = 2 / (1 - ray[0]);  // The wall z - x = 2.
      const std::array values{z, -ray[0] * z, -ray[1] * z, 900.0};
      for (int i = 0; i < 4; ++i)
        blocks.at(i) += fmt::format("{:.4f}{}", values.at(i), u == 43 ? '\n' : '\t');
    }
  }
  const testing::Scratch scratch;
  const Frame frame =
      load_frame({}, scratch.write("a.dat", blocks[0] + blocks[1] + blocks[2] + blocks[3]), {});
  CHECK(frame.camera.fx == doctest::Approx(60).epsilon(1e-3));
  CHECK(frame.amplitude(5, 5) == 900);
  for (const int u : {0, 10, 43}) {
    const cv::Vec3f point = frame.camera.back_project(u, 2, frame.depth(2, u));
    CHECK(std::abs(point[2] - point[0] - 2) <
          0.035);  // Half a pixel's worth; the lens alone would give 0.12.
  }
}

}  // namespace roomlab::corpus
