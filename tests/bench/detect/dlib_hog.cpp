#include "dlib_hog.hpp"

#include <dlib/image_processing.h>
#include <dlib/svm_threaded.h>
#include <fmt/format.h>

#include <ctime>

namespace roomlab::bench {
namespace {

using HogScanner = dlib::scan_fhog_pyramid<dlib::pyramid_down<6>>;
using HogDetector = dlib::object_detector<HogScanner>;
using HogPicture = dlib::matrix<dlib::bgr_pixel>;
using Rectangles = std::vector<std::vector<dlib::rectangle>>;

HogPicture to_dlib(const cv::Mat3b& picture) {
  HogPicture result(picture.rows, picture.cols);
  picture.copyTo(cv::Mat(picture.size(), CV_8UC3, &result(0, 0)));
  return result;
}

/// A window with the median proportions of the boxes, small enough for three quarters of them.
void choose_window(HogScanner& scanner, const Rectangles& boxes) {
  std::vector<double> aspects;
  std::vector<double> areas;
  for (const auto& frame : boxes) {
    for (const dlib::rectangle& box : frame) {
      aspects.push_back(static_cast<double>(box.width()) / static_cast<double>(box.height()));
      areas.push_back(static_cast<double>(box.area()));
    }
  }
  std::ranges::sort(aspects);
  std::ranges::sort(areas);
  const double aspect = aspects[aspects.size() / 2];
  const double area = std::clamp(areas[areas.size() / 4], 40.0 * 40, 80.0 * 80);
  scanner.set_detection_window_size(std::lround(std::sqrt(area * aspect)),
                                    std::lround(std::sqrt(area / aspect)));
}

/// It learns from every frame, and from the mirror images of those that show the object.
HogDetector train_hog(const Dataset& train, int object) {
  std::vector<HogPicture> pictures;
  Rectangles boxes;
  Rectangles ignored;
  for (const bool shown : {true, false}) {
    for (std::size_t i = 0; i < train.size(); ++i) {
      std::array<std::vector<dlib::rectangle>, 2> own;
      for (const auto& [kind, box, is_ignored] : train.records[i].annotations) {
        if (kind != object) continue;
        own[is_ignored].emplace_back(std::lround(box.x), std::lround(box.y), std::lround(box.right()) - 1,
                                     std::lround(box.bottom()) - 1);
      }
      if (own[0].empty() == shown) continue;
      pictures.push_back(to_dlib(train.load(i).colour));
      boxes.push_back(own[0]);
      ignored.push_back(own[1]);
    }
    if (shown) dlib::add_image_left_right_flips(pictures, boxes, ignored);
  }

  HogScanner scanner;
  choose_window(scanner, boxes);
  dlib::structural_object_detection_trainer<HogScanner> trainer(scanner);
  trainer.set_num_threads(2);
  trainer.set_c(30);
  trainer.set_epsilon(0.05);
  // Boxes that no window of its one shape can match must not count against it.
  const Rectangles unobtainable = dlib::remove_unobtainable_rectangles(trainer, pictures, boxes);
  for (std::size_t i = 0; i < pictures.size(); ++i)
    std::ranges::copy(unobtainable[i], std::back_inserter(ignored[i]));
  return trainer.train(pictures, boxes, ignored);
}

}  // namespace

struct DlibDetectors::State {
  std::vector<HogDetector> detectors;
  double seconds = 0;
};

DlibDetectors::DlibDetectors(const Dataset& train, const std::filesystem::path& folder)
    : state_(std::make_unique<State>()) {
  std::filesystem::create_directories(folder);
  for (std::size_t object = 0; object < train.objects.size(); ++object) {
    const std::filesystem::path file = folder / (train.objects[object] + ".svm");
    HogDetector& detector = state_->detectors.emplace_back();
    double seconds = 0;
    if (std::filesystem::exists(file)) {
      dlib::deserialize(file.string()) >> detector >> seconds;
    } else {
      fmt::print(stderr, "training dlib's detector for '{}'\n", train.objects[object]);
      const std::clock_t start = std::clock();
      detector = train_hog(train, static_cast<int>(object));
      seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
      dlib::serialize(file.string()) << detector << seconds;
    }
    state_->seconds += seconds;
  }
}

DlibDetectors::~DlibDetectors() = default;

double DlibDetectors::training_seconds() const { return state_->seconds; }

std::vector<Detection> DlibDetectors::detect(const Frame& frame, double threshold) const {
  std::vector<dlib::rect_detection> found;
  dlib::evaluate_detectors(state_->detectors, to_dlib(frame.colour), found, threshold);
  std::vector<Detection> detections;
  for (const auto& [confidence, object, rect] : found) {
    const cv::Rect2f box =
        cv::Rect(rect.left(), rect.top(), rect.width(), rect.height()) & cv::Rect({}, frame.size());
    detections.push_back({static_cast<int>(object),
                          {box.x, box.y, box.width, box.height},
                          static_cast<float>(1 / (1 + std::exp(-confidence)))});
  }
  return detections;
}

}  // namespace roomlab::bench
