// Times both presets, from a decoded frame to the posterior, with the models of real/home.toml.
// `build/bench/bench_detect frames` leaves out the timing of training.

#include <fmt/format.h>

#include <cstdlib>

#include "dlib_hog.hpp"
#include "roomlab/core/error.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/core/model_file.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/detect/detect.hpp"
#include "roomlab/detect/train.hpp"
#include "roomlab/evaluate/precision.hpp"
#include "roomlab/scene/inference.hpp"
#include "support/stopwatch.hpp"
#include "support/support.hpp"

namespace roomlab::bench {
namespace {

using Path = std::filesystem::path;
using Found = std::vector<std::vector<Detection>>;

/// Runs the experiment, or finds it in the cache, and returns the folder that has its models.
Path export_home(const Path& folder) {
  write_file(folder / "home.toml", read_file(testing::source_folder() / "experiments/real/home.toml") + R"(
[export]
"train.sqlite" = "split.train"
"frames.sqlite" = "split.frames"
"truth.sqlite" = "split.truth"
"detectors.model" = "detectors.model"
"found.boxes" = "detect.detections"
"scene.model" = "infer.model"
)");
  fmt::print(stderr, "running real/home.toml, which takes minutes the first time\n");
  const char* cache = std::getenv("ROOMLAB_CACHE");
  const testing::Exit exit = testing::run_roomlab(
      {"run", "home.toml", "--out", "home", "--data", std::filesystem::absolute(testing::data_folder()),
       "--cache", cache != nullptr ? std::filesystem::absolute(cache) : folder / "cache"},
      folder);
  if (exit.code != 0) throw Error("{}", exit.err);
  return folder / "home";
}

double seconds_of(int threads, const std::function<void()>& job) {
  return testing::seconds_taken([&] { with_threads(threads, job); });
}

/// Milliseconds a frame, one frame after another: the median of three passes.
double frame_time(int threads, std::span<const Frame> frames, const std::function<void(const Frame&)>& job) {
  std::array<double, 3> passes{};
  for (double& pass : passes) pass = seconds_of(threads, [&] { std::ranges::for_each(frames, job); });
  std::ranges::sort(passes);
  return 1000 * passes[1] / static_cast<double>(frames.size());
}

/// Over the test frames, given a list for every frame.
double mean_precision(const Found& found, const Dataset& truth) {
  Found tested;
  std::vector<Record> records;
  for (std::size_t i = 0; i < truth.size(); ++i) {
    if (truth.records[i].is_training()) continue;
    tested.push_back(found[i]);
    records.push_back(truth.records[i]);
  }
  std::vector<double> precisions(truth.objects.size());
  for (int object = 0; object < std::ssize(precisions); ++object) {
    precisions[object] = evaluate::detection_curve(tested, records, object).interpolated_area();
  }
  return evaluate::mean_of_defined(precisions);
}

struct PresetFigures {
  double one_thread_ms;
  double two_threads_ms;
  double map;
};

PresetFigures measure_preset(const std::string& name, const Path& home, std::span<const Frame> frames,
                             const Dataset& truth) {
  const std::string prefix = name == "default" ? "" : name + ".";
  const auto model = load_model<detect::Model>(home / (prefix + "detectors.model"));
  const scene::Inference inference(load_model<scene::Model>(home / (prefix + "scene.model")));
  detect::Work work;
  std::int64_t runs = 0;
  const auto recognise = [&](const Frame& frame) {
    detect::FrameDetector detector(model, frame);
    inference.posterior(detector.detect_all());
    work += detector.work();
    ++runs;
  };
  const PresetFigures figures{
      frame_time(1, frames, recognise), frame_time(2, frames, recognise),
      mean_precision(load_model<DetectionSet>(home / (prefix + "found.boxes")).detections, truth)};
  const auto& detectors = model.depth_detectors.empty() ? model.picture_detectors : model.depth_detectors;
  fmt::print("{}_cascade_stages {}\n", name, detectors[0].committee.scanner.stages());
  fmt::print("{}_windows {}\n", name, work.windows / runs / std::ssize(detectors));
  fmt::print("{}_windows_scored {}\n", name, work.scored / runs / std::ssize(detectors));
  fmt::print("{}_map {:.3f}\n", name, figures.map);
  fmt::print("{}_ms_one_thread {:.2f}\n", name, figures.one_thread_ms);
  fmt::print("{}_fps {:.1f}\n", name, 1000 / figures.two_threads_ms);
  return figures;
}

void run_benchmark(bool time_training) {
  const Path folder = testing::program().parent_path() / "bench/detect";
  const Path home = export_home(folder);
  const Dataset train = corpus::open_dataset(home / "train.sqlite");
  const Dataset all = corpus::open_dataset(home / "frames.sqlite");
  const Dataset truth = corpus::open_dataset(home / "truth.sqlite");
  const DlibDetectors dlib(train, folder / "dlib");
  std::vector<Frame> frames;
  for (std::size_t i = 0, tests = 0; i < all.size(); ++i) {
    if (!all.records[i].is_training() && tests++ % 8 == 0) frames.push_back(all.load(i));
  }

  measure_preset("paper", home, frames, truth);
  const PresetFigures ours = measure_preset("default", home, frames, truth);
  // dlib is timed at its own threshold, where it is fastest, and scored at a low one, where it is best.
  const double dlib_ms = frame_time(1, frames, [&](const Frame& frame) { dlib.detect(frame, 0); });
  const auto dlib_finds = [&](std::size_t i) {
    return all.records[i].is_training() ? std::vector<Detection>{} : dlib.detect(all.load(i), -1);
  };
  const double dlib_map = mean_precision(parallel_map(all.size(), dlib_finds), truth);
  fmt::print("dlib_ms_one_thread {:.2f}\ndlib_map {:.3f}\n", dlib_ms, dlib_map);
  fmt::print("default_vs_dlib {:.2f}\nmap_vs_dlib {:.2f}\n", dlib_ms / ours.one_thread_ms,
             ours.map / dlib_map);
  fmt::print("dlib_train_core_seconds {:.0f}\n", dlib.training_seconds());
  if (!time_training) return;

  const auto training = [&] { detect::train_detectors(train, {}, {1}); };
  const double on_two = seconds_of(2, training);
  const double on_one = seconds_of(1, training);
  fmt::print("train_seconds {:.1f}\ntrain_core_seconds {:.0f}\n", on_two, on_one);
  fmt::print("train_two_threads_vs_one {:.2f}\n", on_one / on_two);
}

}  // namespace
}  // namespace roomlab::bench

int main(int count, char** arguments) try {
  cv::setNumThreads(0);
  roomlab::bench::run_benchmark(count < 2 || std::string_view(arguments[1]) != "frames");
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
