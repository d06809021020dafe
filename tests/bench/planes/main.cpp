// Times the plane segmenters on one thread, and scores them at the same settings.

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <numeric>
#include <opencv2/imgcodecs.hpp>

#include "methods.hpp"
#include "quality.hpp"
#include "roomlab/core/parallel.hpp"
#include "roomlab/corpus/csv.hpp"
#include "roomlab/corpus/listing.hpp"
#include "roomlab/corpus/sensor.hpp"
#include "roomlab/geometry/planes.hpp"
#include "support/stopwatch.hpp"
#include "support/support.hpp"

namespace roomlab::bench {
namespace {

using Figures = std::map<std::string, double>;

Method our_method(const std::string& name, const geometry::PlaneOptions& options) {
  return {name, [options](const Frame& frame) {
            const auto found = std::make_shared<geometry::Segmentation>();
            const auto result = [found] {
              FoundPlanes planes{found->labels, {}};
              for (const geometry::Patch& patch : found->patches) planes.normals.push_back(patch.normal);
              return planes;
            };
            return Trial{[=] { *found = geometry::extract_planes(frame, options); }, result};
          }};
}

FoundPlanes run_once(const Method& method, const Frame& frame) {
  const Trial trial = method.prepare(frame);
  trial.run();
  return trial.result();
}

double mean_of(const std::vector<double>& values) {
  return std::reduce(values.begin(), values.end()) / values.size();
}

/// The mean over the frames of each one's median time.
double milliseconds(const Method& method, const std::vector<Frame>& frames) {
  std::vector<double> medians;
  for (const Frame& frame : frames) {
    const Trial trial = method.prepare(frame);
    std::vector<double> times(frames.size() == 1 ? 31 : 5);
    for (double& time : times) time = 1000 * testing::seconds_taken([&] { trial.run(); });
    std::ranges::sort(times);
    medians.push_back(times[times.size() / 2]);
  }
  return mean_of(medians);
}

/// Every fifth of NYU's test frames. All settings were chosen on training frames.
std::vector<std::string> nyu_test_ids() {
  std::vector<std::string> ids;
  int seen = 0;
  corpus::read_csv(testing::data_folder() / "nyuv2/frames.csv", {"id", "split"},
                   [&](const corpus::CsvRow& row) {
                     if (row["split"] == "test" && seen++ % 5 == 0) ids.push_back(row.text("id"));
                   });
  return ids;
}

Frame read_depth(const std::filesystem::path& file, const Camera& camera = {},
                 std::optional<float> scale = {}) {
  corpus::Sensor sensor;
  sensor.camera.pinhole = camera;
  sensor.depth_scale = scale;
  return corpus::load_frame({}, file, sensor);
}

Frame nyu_frame(const std::string& id) {
  return read_depth(testing::data_folder() / "nyuv2/depth" / (id + ".png"),
                    {259.43F, 259.73F, 162.79F, 126.87F}, 250);
}

std::map<std::string, std::vector<Frame>> real_frames() {
  const std::filesystem::path data = testing::data_folder();
  std::map<std::string, std::vector<Frame>> frames;
  frames["640x480_kinect"] = {read_depth(data / "formats/pcd/kinect-640x480.pcd")};
  frames["176x144_swissranger"] = {read_depth(data / "formats/swissranger/frm_0001.dat")};
  const std::vector<std::string> ids = nyu_test_ids();
  for (std::size_t i = 0; i < ids.size(); i += 6) frames["320x240_nyuv2"].push_back(nyu_frame(ids[i]));
  const corpus::Listing walk = corpus::list_sequence(data / "walk");
  for (std::size_t i = 0; i < walk.entries.size(); i += 10) {
    frames["270x180_walk"].push_back(
        read_depth(walk.entries[i].depth, {247.78F, 247.74F, 134.6F, 84.5F}, 5000));
  }
  return frames;
}

void time_methods(const std::vector<Method>& methods, Figures& figures) {
  for (const auto& [name, frames] : real_frames()) {
    for (const Method& method : methods)
      figures[fmt::format("ms_{}_{}", name, method.name)] = milliseconds(method, frames);
  }
  const auto at_vga = [&](const std::string& method) { return figures.at("ms_640x480_kinect_" + method); };
  figures["paper_vs_pcl"] = at_vga("pcl") / at_vga("paper");
  figures["default_vs_pcl"] = at_vga("pcl") / at_vga("default");
  figures["default_vs_rgbdplane"] = at_vga("rgbdplane") / at_vga("default");
}

/// A method that finds only the easy planes would seem to have the best normals, so normals are also
/// compared on the planes that both it and the default find: above 1, the default is better.
void score_simulated(const std::vector<Method>& methods, const std::string& name,
                     const simulate::SensorOptions& sensor, Figures& figures) {
  std::map<std::string, std::vector<std::optional<double>>> errors;
  for (const auto building : {simulate::Building::office, simulate::Building::home}) {
    const simulate::Simulation simulation =
        simulate::simulate_views({.rooms = {{building}, 2, 2}, .frames = 1, .sensor = sensor}, Seed{1});
    for (std::size_t i = 0; i < simulation.dataset.size(); ++i) {
      const Frame frame = simulation.dataset.load(i);
      const simulate::Truth truth = simulation.truth(i);
      for (const Method& method : methods) {
        std::ranges::copy(match_planes(run_once(method, frame), truth, frame.depth),
                          std::back_inserter(errors[method.name]));
      }
    }
  }
  for (const auto& [method, matches] : errors) {
    std::vector<double> own;
    double paired = 0;
    double paired_default = 0;
    for (std::size_t i = 0; i < matches.size(); ++i) {
      if (matches[i]) own.push_back(*matches[i]);
      if (!matches[i] || !errors["default"][i]) continue;
      paired += *matches[i];
      paired_default += *errors["default"][i];
    }
    figures[fmt::format("recall_{}_{}", name, method)] = static_cast<double>(own.size()) / matches.size();
    figures[fmt::format("normal_degrees_{}_{}", name, method)] = mean_of(own);
    if (method != "default")
      figures[fmt::format("normal_ratio_{}_{}", name, method)] = paired / paired_default;
  }
}

void score_floors(const std::vector<Method>& methods, Figures& figures) {
  constexpr int kFloorClass = 2;
  std::map<std::string, std::vector<double>> scores;
  for (const std::string& id : nyu_test_ids()) {
    const cv::Mat1b is_floor = cv::imread(testing::data_folder() / "nyuv2/labels40" / (id + ".png"),
                                          cv::IMREAD_UNCHANGED) == kFloorClass;
    if (cv::countNonZero(is_floor) < 0.02 * is_floor.total()) continue;
    const Frame frame = nyu_frame(id);
    for (const Method& method : methods) {
      const FloorScore score = score_floor(run_once(method, frame), is_floor);
      scores["floor_share_" + method.name].push_back(score.share);
      scores["floor_iou_" + method.name].push_back(score.iou);
    }
  }
  for (const auto& [name, values] : scores) figures[name] = mean_of(values);
}

void run_benchmark() {
  const std::vector<Method> methods{
      our_method("default", {}),
      our_method("paper", geometry::PlaneOptions::paper()),
      {"pcl", pcl_trial},
      {"rgbdplane", [](const Frame& frame) { return rgbd_plane_trial(frame, 16); }},
      {"rgbdplane_fine", [](const Frame& frame) { return rgbd_plane_trial(frame, 32); }}};
  Figures figures;
  time_methods(methods, figures);
  score_simulated(methods, "640x480", {.scale = 2}, figures);
  score_simulated(methods, "320x240", {}, figures);
  score_simulated(methods, "176x144", {.kind = simulate::Sensor::time_of_flight}, figures);
  score_floors(methods, figures);
  for (const auto& [name, value] : figures) fmt::print("{} {:.3f}\n", name, value);
}

}  // namespace
}  // namespace roomlab::bench

int main() try {
  cv::setNumThreads(0);
  roomlab::with_threads(1, roomlab::bench::run_benchmark);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
