#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <ranges>
#include <utility>

#include "harvest/hdf5.hpp"
#include "harvest/matlab.hpp"
#include "roomlab/core/error.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/corpus/store.hpp"
#include "roomlab/harvest/convert.hpp"

namespace roomlab::harvest {
namespace {

constexpr int kNyuWidth = 640;
constexpr int kNyuHeight = 480;
constexpr double kNyuDepthScale = 250;

// Of NYU's 894 classes, those that say something of a room and are common enough to learn.
const std::vector<std::string> kNyuObjects{
    "bed",          "chair",   "sofa",          "door",       "table",    "lamp",       "plant",
    "television",   "monitor", "refridgerator", "microwave",  "sink",     "toilet",     "desk",
    "night stand",  "stove",   "oven",          "dishwasher", "bathtub",  "bookshelf",  "dresser",
    "pillow",       "towel",   "mirror",        "counter",    "keyboard", "whiteboard", "garbage bin",
    "coffee table", "faucet",  "fireplace",     "stool",      "printer"};

/// One plane of a frame's row of values, the right way round.
cv::Mat nyu_plane(const cv::Mat& row, int index = 0) {
  constexpr int kPixels = kNyuWidth * kNyuHeight;
  return row.colRange(index * kPixels, (index + 1) * kPixels).reshape(1, kNyuWidth).t();
}

void write_nyu_pictures(const cv::Mat& image, const cv::Mat& depths, const std::filesystem::path& folder,
                        const std::string& id) {
  constexpr int kJpegQuality = 95;
  cv::Mat3b colour;
  cv::merge(std::vector{nyu_plane(image, 2), nyu_plane(image, 1), nyu_plane(image, 0)}, colour);
  cv::resize(colour, colour, {}, 0.5, 0.5, cv::INTER_AREA);
  write_file(folder / "rgb" / (id + ".jpg"), corpus::encode_colour(colour, kJpegQuality));

  cv::Mat depth;
  cv::resize(nyu_plane(depths), depth, {}, 0.5, 0.5, cv::INTER_NEAREST);
  depth.convertTo(depth, CV_16U, kNyuDepthScale);
  std::vector<uchar> png;
  cv::imencode(".png", depth, png);
  write_file(folder / "depth" / (id + ".png"), std::string(png.begin(), png.end()));
}

struct NyuInstance {
  cv::Rect bounds{};
  int pixels = 0;
};

/// By category and instance number, which starts again for each class.
using NyuInstances = std::map<std::pair<int, int>, NyuInstance>;

NyuInstances find_instances(const cv::Mat1w& labels, const cv::Mat1w& numbers,
                            const std::vector<int>& categories) {
  NyuInstances instances;
  for (int v = 0; v < labels.rows; ++v) {
    for (int u = 0; u < labels.cols; ++u) {
      const std::size_t label = labels(v, u);
      if (label >= categories.size() || categories[label] == 0) continue;
      NyuInstance& instance = instances[{categories[label], numbers(v, u)}];
      instance.bounds |= cv::Rect(u, v, 1, 1);
      ++instance.pixels;
    }
  }
  return instances;
}

void add_nyu_annotations(nlohmann::json& annotations, int image, const NyuInstances& instances) {
  constexpr int kShortestSide = 24;  // At full size.
  constexpr double kLeastFilled = 0.15;
  for (const auto& [key, instance] : instances) {
    const cv::Rect& box = instance.bounds;
    const bool is_ignored =
        std::min(box.width, box.height) < kShortestSide || instance.pixels < kLeastFilled * box.area();
    annotations.push_back({{"id", annotations.size() + 1},
                           {"image_id", image},
                           {"category_id", key.first},
                           {"bbox", {box.x / 2.0, box.y / 2.0, box.width / 2.0, box.height / 2.0}},
                           {"area", instance.pixels / 4.0},
                           {"iscrowd", is_ignored ? 1 : 0}});
  }
}

/// For each value of NYU's labels, from 0 for unlabelled, our category from 1, or 0 for none.
std::vector<int> nyu_categories(const std::vector<std::string>& names) {
  std::vector<int> categories{0};
  for (const std::string& name : names) {
    const auto found = std::ranges::find(kNyuObjects, name);
    categories.push_back(found == kNyuObjects.end() ? 0 : static_cast<int>(found - kNyuObjects.begin()) + 1);
  }
  return categories;
}

void check_nyu_shapes(const Hdf5File& file, const std::filesystem::path& path, std::uint64_t count) {
  using Shape = std::vector<std::uint64_t>;
  for (const std::string name : {"images", "depths", "labels", "instances"}) {
    const Shape wanted =
        name == "images" ? Shape{count, 3, kNyuWidth, kNyuHeight} : Shape{count, kNyuWidth, kNyuHeight};
    if (file.shape(name.c_str()) == wanted) continue;
    throw InputError("{}: '{}' is {}, but the split's {} frames need {}", path.string(), name,
                     file.shape(name.c_str()), count, wanted);
  }
}

}  // namespace

std::vector<bool> read_nyu_split(const std::filesystem::path& splits) {
  const MatlabFile file(splits);
  std::map<int, bool> sides;
  std::size_t count = 0;
  for (const bool trains : {true, false}) {
    const MatlabFile::Variable frames = file.read(trains ? "trainNdxs" : "testNdxs");
    for (const int number : cv::Mat1i(file.numbers(*frames))) {
      sides[number] = trains;
      ++count;
    }
  }
  if (sides.size() != count || sides.begin()->first != 1 ||
      std::cmp_not_equal(sides.rbegin()->first, count)) {
    file.refuse("it must list each frame once, counting from 1");
  }
  const auto trains = sides | std::views::values;
  return {trains.begin(), trains.end()};
}

void convert_nyu(const std::filesystem::path& labelled, const std::filesystem::path& splits,
                 const std::filesystem::path& folder, const Progress& progress) {
  constexpr std::size_t kBatch = 32;
  const std::vector<bool> trains = read_nyu_split(splits);
  const std::size_t count = trains.size();
  const Hdf5File file(labelled);
  check_nyu_shapes(file, labelled, count);
  const std::vector<int> categories = nyu_categories(file.texts("names"));
  const std::vector<std::string> rooms = file.texts("scenes");
  const std::vector<std::string> scenes = file.texts("sceneTypes");
  if (rooms.size() != count || scenes.size() != count) {
    throw InputError("{}: 'scenes' and 'sceneTypes' need a name for each frame", labelled.string());
  }

  std::string table = "id,image,depth,scene,room,split\n";
  nlohmann::json coco{{"annotations", nlohmann::json::array()}};
  for (const std::string& name : kNyuObjects)
    coco["categories"].push_back({{"id", coco["categories"].size() + 1}, {"name", name}});
  const auto id_of = [](std::size_t frame) { return fmt::format("{:04}", frame + 1); };
  for (std::size_t first = 0; first < count; first += kBatch) {
    const int size = static_cast<int>(std::min(kBatch, count - first));
    const auto read = [&](const char* name, int type) {
      return file.slices(name, static_cast<int>(first), size, type);
    };
    const cv::Mat images = read("images", CV_8U);
    const cv::Mat depths = read("depths", CV_32F);
    const cv::Mat labels = read("labels", CV_16U);
    const cv::Mat numbers = read("instances", CV_16U);
    const std::vector<NyuInstances> instances = parallel_map(size, [&](int i) {
      write_nyu_pictures(images.row(i), depths.row(i), folder, id_of(first + i));
      return find_instances(nyu_plane(labels.row(i)), nyu_plane(numbers.row(i)), categories);
    });
    for (std::size_t frame = first; frame < first + size; ++frame) {
      const std::string id = id_of(frame);
      table += fmt::format("{0},rgb/{0}.jpg,depth/{0}.png,{1},{2},{3}\n", id, scenes[frame], rooms[frame],
                           trains[frame] ? "train" : "test");
      coco["images"].push_back({{"id", frame + 1},
                                {"file_name", "rgb/" + id + ".jpg"},
                                {"width", kNyuWidth / 2},
                                {"height", kNyuHeight / 2}});
      add_nyu_annotations(coco["annotations"], static_cast<int>(frame) + 1, instances[frame - first]);
    }
    if (progress) progress(static_cast<double>(first + size) / static_cast<double>(count));
  }
  write_file(folder / "frames.csv", table);
  write_file(folder / "objects.json", coco.dump());
}

}  // namespace roomlab::harvest
