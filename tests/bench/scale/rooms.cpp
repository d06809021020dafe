#include "rooms.hpp"

#include <fmt/ranges.h>

#include <map>
#include <opencv2/imgcodecs.hpp>

#include "roomlab/core/files.hpp"
#include "roomlab/core/parallel.hpp"
#include "roomlab/simulate/simulate.hpp"

namespace roomlab::bench {
namespace {

std::vector<std::string> numbered(const std::vector<std::string>& names, int count) {
  std::vector<std::string> all;
  for (const std::string& name : names) {
    for (int i = 0; i < count; ++i) all.push_back(fmt::format("{} {}", name, i));
  }
  return all;
}

void subdivide_classes(Dataset& rooms, int count) {
  std::vector<std::map<std::string, int>> room_numbers(rooms.scenes.size());
  std::vector<int> boxes(rooms.objects.size());
  for (Record& record : rooms.records) {
    std::map<std::string, int>& numbers = room_numbers[record.scene];
    record.scene = record.scene * count + numbers.emplace(record.room, numbers.size()).first->second % count;
    for (Annotation& box : record.annotations) box.object = box.object * count + boxes[box.object]++ % count;
  }
  rooms.scenes = numbered(rooms.scenes, count);
  rooms.objects = numbered(rooms.objects, count);
}

void crop(Dataset& rooms, cv::Rect part) {
  for (Record& record : rooms.records) {
    for (Annotation& annotation : record.annotations) {
      Box& box = annotation.box;
      const cv::Rect2f kept = cv::Rect2f(box.x, box.y, box.width, box.height) & cv::Rect2f(part);
      box = {kept.x, kept.y - static_cast<float>(part.y), kept.width, kept.height};
    }
    std::erase_if(record.annotations, [](const Annotation& annotation) { return annotation.box.height < 2; });
  }
  rooms.load = [load = rooms.load, part](std::size_t i) {
    const Frame whole = load(i);
    Frame frame{whole.colour(part), whole.depth(part), {}, whole.camera};
    frame.camera.cy -= static_cast<float>(part.y);
    return frame;
  };
}

std::string file_of(const Dataset& rooms, std::size_t i, const char* kind, const char* extension) {
  return fmt::format("{}/{}/{}.{}", rooms.records[i].is_training() ? "train" : "test", kind, i, extension);
}

std::string frame_table(const Dataset& rooms) {
  std::string table = "id,image,depth,scene,room,split\n";
  for (std::size_t i = 0; i < rooms.size(); ++i) {
    const Record& record = rooms.records[i];
    table += fmt::format("{},{},{},{},{},{}\n", i, file_of(rooms, i, "rgb", "jpg"),
                         file_of(rooms, i, "depth", "png"), rooms.scenes[record.scene], record.room,
                         record.is_training() ? "train" : "test");
  }
  return table;
}

std::string coco_boxes(const Dataset& rooms) {
  std::vector<std::string> images;
  std::vector<std::string> boxes;
  std::vector<std::string> categories;
  categories.reserve(rooms.objects.size());
  for (const std::string& name : rooms.objects)
    categories.push_back(fmt::format(R"({{"id": {}, "name": "{}"}})", categories.size(), name));
  for (std::size_t i = 0; i < rooms.size(); ++i) {
    images.push_back(fmt::format(R"({{"id": {}, "file_name": "{}"}})", i, file_of(rooms, i, "rgb", "jpg")));
    for (const auto& [object, box, ignored] : rooms.records[i].annotations) {
      boxes.push_back(fmt::format(
          R"({{"id": {}, "image_id": {}, "category_id": {}, "bbox": [{}, {}, {}, {}], "iscrowd": {:d}}})",
          boxes.size(), i, object, box.x, box.y, box.width, box.height, ignored));
    }
  }
  return fmt::format(R"({{"images": [{}], "annotations": [{}], "categories": [{}]}})", fmt::join(images, ","),
                     fmt::join(boxes, ","), fmt::join(categories, ","));
}

}  // namespace

Dataset simulated_rooms(const RoomsSize& size) {
  constexpr Seed kUnusedElsewhere{90210};
  const simulate::ViewOptions options{
      .rooms = {{simulate::Building::home}, size.train_rooms, size.test_rooms},
      .frames = size.frames,
      .sensor = {.scale = size.picture.width / 320.0}};
  Dataset rooms = simulate::simulate_views(options, kUnusedElsewhere).dataset;
  crop(rooms, {{0, (size.picture.width * 3 / 4 - size.picture.height) / 2}, size.picture});
  subdivide_classes(rooms, size.subclasses);
  return rooms;
}

void write_rooms(const Dataset& rooms, const std::filesystem::path& folder) {
  const std::filesystem::path root = folder / "rooms";
  for (const char* part : {"train/rgb", "train/depth", "test/rgb", "test/depth"})
    std::filesystem::create_directories(root / part);
  parallel_for(rooms.size(), [&](std::size_t i) {
    const Frame frame = rooms.load(i);
    cv::Mat millimetres;
    frame.depth.convertTo(millimetres, CV_16U, 1000);
    cv::imwrite(root / file_of(rooms, i, "rgb", "jpg"), frame.colour);
    cv::imwrite(root / file_of(rooms, i, "depth", "png"), millimetres);
  });
  write_file(root / "frames.csv", frame_table(rooms));
  write_file(root / "objects.json", coco_boxes(rooms));
  const auto [fx, fy, cx, cy] = rooms.load(0).camera;
  write_file(folder / "rooms.toml",
             fmt::format("format = 'frames'\nroot = 'rooms'\ndepth_scale = 1000\nmax_side = 1280\n"
                         "camera = {{fx = {}, fy = {}, cx = {}, cy = {}}}\n",
                         fx, fy, cx, cy));
}

}  // namespace roomlab::bench
