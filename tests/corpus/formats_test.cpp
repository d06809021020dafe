#include "fixture.hpp"

#include <tuple>

namespace roomlab::corpus {

TEST_CASE_FIXTURE(UserFolder, "a table of frames has one label for all spellings, and skips bad pictures") {
  for (const char* name : {"a.png", "b.png", "c.png"}) picture(name);
  write("text.jpg", "<html>Too many requests</html>");
  const std::string jpeg = file_of(cv::Mat3b(64, 64, cv::Vec3b(1, 2, 3)), ".jpg");
  write("cut.jpg", jpeg.substr(0, jpeg.size() - 10));
  write("frames.csv",
        "image,scene,split,caption\na.png,Living Room,Train,\"Lamp, "
        "red\"\nb.png,living_room,val\n.\\c.png,lounge,test\n"
        "gone.png,hall,test\ntext.jpg,hall,test\ncut.jpg,hall,test\n");
  manifest.aliases = {{"livingroom", {"Lounge"}}};
  const StoredCorpus corpus = import("frames");
  CHECK(corpus.dataset.scenes == Names{"hall", "Living Room"});
  REQUIRE(corpus.dataset.size() == 3);
  for (const Record& record : corpus.dataset.records) {
    CHECK(record.scene == 1);
    CHECK(record.is_training() == (record.id != "c.png"));
  }
  CHECK(corpus.dataset.records[0].caption == "Lamp, red");
  REQUIRE(corpus.skipped.size() == 3);
  CHECK(corpus.skipped[0].file == "gone.png");
  CHECK_HAS(corpus.skipped[1].reason, "not a JPEG");
  CHECK_HAS(corpus.skipped[2].reason, "cut short");

  write("frames.csv", "image,scene,time\na.png,hall,0\nb.png,hall,0.1\n");
  const Dataset recording = import("frames").dataset;
  CHECK(recording.records.at(0).room == recording.records.at(1).room);

  write("frames.csv", "image,split\na.png,tain\n");
  CHECK_HAS(refusal_of("frames"), "frames.csv:2: the split 'tain'");
  write("frames.csv", "image\n../a.png\n");
  CHECK_HAS(refusal_of("frames"), "is outside the root");
}

TEST_CASE_FIXTURE(UserFolder, "folders give scenes, rooms, sides and depth") {
  picture("train/hall/flat/rgb/10.png");
  picture("train/hall/flat/rgb/9.png");
  depth("train/hall/flat/depth/9.png", 2000);
  picture("test/hall/photo.JPG");
  picture("test/office/mine/1.png");
  write("test/office/mine/rgb.txt", "0.5 1.png\n");
  write("test/hall/photo.heic", "?");
  depth("test/hall/photo_depth.png", 2000);
  write("test/hall/._photo.JPG", "?");
  give_camera(1000);
  const StoredCorpus corpus = import("folders");
  Names frames;
  for (const Record& record : corpus.dataset.records) {
    frames.push_back(fmt::format("{} {} {} {}", record.id, record.room, record.scene, record.fold));
  }
  CHECK(frames ==
        Names{"test/office/mine/1.png office/mine 1 -1", "test/hall/photo.JPG test/hall/photo.JPG 0 -1",
              "train/hall/flat/rgb/9.png hall/flat 0 0", "train/hall/flat/rgb/10.png hall/flat 0 0"});
  CHECK(corpus.dataset.load(2).depth(0, 0) == doctest::Approx(2));
  REQUIRE(corpus.skipped.size() == 2);
  CHECK(corpus.skipped[0].file == "test/hall/photo.heic");
  CHECK_HAS(corpus.skipped[1].reason, "looks like depth");
}

TEST_CASE_FIXTURE(UserFolder, "a crop is one box, and the background has none") {
  picture("BACKGROUND_Google/1.jpg");
  picture("lamp/1.jpg", {30, 60});
  const Dataset crops = import("crops").dataset;
  CHECK(crops.objects == Names{"lamp"});
  CHECK(crops.records[0].annotations.empty());
  check_box(crops.records[1].annotations.at(0).box, {0, 0, 30, 60});
}

TEST_CASE_FIXTURE(UserFolder, "VOC boxes are read by name, and parts are not objects") {
  picture("JPEGImages/a.jpg");
  picture("SegmentationClass/a.png");
  write("ImageSets/Main/train.txt", "a\r\n");
  write("Annotations/a.xml", R"(<annotation><filename>a.jpg</filename><object><name>person</name>
    <part><name>head</name><bndbox><xmin>1</xmin><ymin>1</ymin><xmax>9</xmax><ymax>9</ymax></bndbox></part>
    <difficult>1</difficult><bndbox><xmin>45.7</xmin><xmax>100</xmax><ymin>1</ymin><ymax>50</ymax></bndbox>
    </object></annotation>)");
  const Dataset voc = import("voc").dataset;
  CHECK(voc.objects == Names{"person"});
  CHECK(voc.records[0].id == "JPEGImages/a.jpg");
  CHECK(voc.records[0].is_training());
  REQUIRE(voc.records[0].annotations.size() == 1);
  CHECK(voc.records[0].annotations[0].ignored);
  check_box(voc.records[0].annotations[0].box, {44.7F, 0, 55.3F, 50});

  write("frames.csv", "image,scene\nJPEGImages/a.jpg,hall\n");
  const Dataset joined = import("voc").dataset;
  CHECK(joined.scenes == Names{"hall"});
  CHECK(joined.records[0].annotations.size() == 1);

  write("Annotations/a.xml",
        "<annotation>\n<object><name>x</name>\n<bndbox><xmin>4</xmin></bndbox></object></annotation>");
  CHECK_HAS(refusal_of("voc"), "a.xml:3: <bndbox> needs <ymin>");
}

TEST_CASE_FIXTURE(UserFolder, "COCO ids are opaque, and each file finds its own pictures") {
  for (const std::string side : {"train2017", "val2017"}) {
    picture(side + "/1.jpg");
    write("annotations/instances_" + side + ".json", R"({"images": [{"id": 0, "file_name": "1.jpg"}],
      "categories": [{"id": 7, "name": "sofa"}, {"id": 0, "name": "bed"}],
      "annotations": [{"id": 0, "image_id": 0, "category_id": 0, "bbox": [190, 20.5, 30, 40]}]})");
  }
  write("annotations/results.json", "[]");
  const StoredCorpus coco = import("coco");
  CHECK(coco.dataset.objects == Names{"sofa", "bed"});
  CHECK(coco.dataset.records.at(0).is_training());
  CHECK(coco.dataset.records.at(1).id == "val2017/1.jpg");
  CHECK(coco.dataset.records[1].annotations.at(0).object == 1);
  check_box(coco.dataset.records[1].annotations[0].box, {190, 20.5, 10, 40});
  CHECK(coco.skipped.size() == 1);

  write(
      "annotations/more.json",
      R"({"images": [], "categories": [], "annotations": [{"image_id": 3, "bbox": [1, 1, 1, 1], "category_id": 3}]})");
  CHECK_HAS(refusal_of("coco"), "more.json: annotations[0]: the ");
}

TEST_CASE_FIXTURE(UserFolder, "YOLO takes empty files as negatives, and refuses pixels") {
  write("data.yaml", "train: ../a/images\nval: b/images\nnames: [bed, 'no']\n");
  picture("a/images/1.jpg");
  picture("b/images/1.jpg");
  write("a/labels/1.txt", "1 0.5 0.5 0.2 0.4\r\n\r\n0 0.1 0.1 0.3 0.1 0.2 0.6\r\n");
  write("b/labels/1.txt", "");
  const Dataset yolo = import("yolo").dataset;
  CHECK(yolo.objects == Names{"bed", "no"});
  CHECK(yolo.records.at(0).is_training());
  REQUIRE(yolo.records[0].annotations.size() == 2);
  check_box(yolo.records[0].annotations[0].box, {80, 30, 40, 40});
  check_box(yolo.records[0].annotations[1].box, {20, 10, 40, 50});
  CHECK(yolo.records.at(1).annotations.empty());
  write("b/labels/1.txt", "\n0 320 0.5 0.1 0.1\n");
  CHECK_HAS(refusal_of("yolo"), "b/labels/1.txt:2: 320 is not from 0 to 1");
}

TEST_CASE_FIXTURE(UserFolder, "both LabelMes give the bounds of their shapes") {
  picture("a.jpg");
  picture("Images/home/b.jpg");
  write("a.json", R"({"imagePath": "..\\old\\name.jpg", "imageData": null, "shapes": [
    {"label": "bed", "shape_type": "rectangle", "points": [[150, 28], [80, 98]]},
    {"label": "clock", "shape_type": "circle", "points": [[20, 20], [23, 24]]},
    {"label": "dot", "shape_type": "point", "points": [[1, 1]]}]})");
  write("Annotations/home/b.xml", R"(<annotation><filename> b.jpg </filename>
    <object><name>gone</name><deleted>1</deleted></object><object><name>bed</name><polygon>
    <pt><x>5</x><y>9</y></pt><pt><x>25</x><y>2</y></pt><pt><x>8</x><y>30</y></pt></polygon></object></annotation>)");
  // A 2x2 grey picture, "P5 2 2 255 abcd", that only its annotation file holds.
  write("c.json", R"({"imagePath": "c.pgm", "imageData": "UDUgMiAyIDI1NSBhYmNk", "shapes": []})");
  const StoredCorpus corpus = import("labelme");
  const std::vector<Record>& records = corpus.dataset.records;
  CHECK(corpus.dataset.objects == Names{"bed", "clock"});
  REQUIRE(records.size() == 3);
  check_box(records[0].annotations.at(0).box, {5, 2, 20, 28});
  check_box(records[1].annotations.at(0).box, {80, 28, 70, 70});
  check_box(records[1].annotations.at(1).box, {15, 15, 10, 10});
  CHECK(corpus.dataset.load(2).colour(0, 1)[0] == 'b');
  CHECK(corpus.skipped.size() == 1);
}

TEST_CASE_FIXTURE(UserFolder, "a recording is paired one to one by time, and labelled by stretches") {
  for (const char* name : {"rgb/a.png", "rgb/b.png", "rgb/c.png"}) picture(name);
  depth("depth/b.png", 5000);
  depth("depth/c.png", 5000);
  write("rgb.txt", "# time file\n1.000 rgb/a.png\n2 rgb/c.png\n1.033 rgb/b.png\n");
  write("depth.txt", "1.030 depth/b.png\n2.001 depth/c.png\n");
  write("groundtruth.txt", "1.03 1 2 3 1 0 0 0\n");
  give_camera(5000);
  manifest.max_time_gap = 0.05;
  manifest.world_up = Manifest::Up::y;
  manifest.room_labels = scratch.write("rooms.csv", "start,end,scene,room\n0,2,hall,h\n2,3,office,o\n");
  const StoredCorpus corpus = import("tum");
  const std::vector<Record>& records = corpus.dataset.records;
  REQUIRE(records.size() == 2);
  CHECK(std::tie(records[0].id, records[0].room, records[1].room) == std::tuple("rgb/b.png", "h", "o"));
  CHECK(corpus.skipped.at(0).file == "rgb/a.png");
  CHECK(records[0].pose->position == cv::Vec3f(1, -3, 2));
  CHECK(records[0].pose->world_from_camera * cv::Vec3f(0, -1, 0) == cv::Vec3f(0, 0, 1));
  CHECK_FALSE(records[1].pose);

  scratch.write("rooms.csv", "start,end,scene\n0,2,hall\n1,3,office\n");
  CHECK_HAS(refusal_of("tum"), "rooms.csv:3: overlaps line 2");
  scratch.write("rooms.csv", "start,end,scene\n10,20,hall\n");
  CHECK_HAS(refusal_of("tum"), "whose times run from 1.033 to 2");
}

TEST_CASE_FIXTURE(UserFolder, "a room is one however it was typed, but numbers stay apart") {
  for (const char* name : {"1.png", "2.png", "3.png", "4.png"}) picture(name);
  write("frames.csv", "image,room\n1.png,Flat 1-12\n2.png,flat_1_12\n3.png,Flat 11-2\n4.png,FLAT11 2.");
  Names rooms;
  for (const StoredCorpus corpus = import("frames"); const Record& record : corpus.dataset.records)
    rooms.push_back(record.room);
  CHECK(rooms == Names{"Flat 1-12", "Flat 1-12", "Flat 11-2", "Flat 11-2"});
}

TEST_CASE_FIXTURE(UserFolder,
                  "a YOLO index with an empty name, or with sides that hold nothing, is reported") {
  picture("pictures/1.png");
  write("pictures/1.txt", "0 0.5 0.5 0.5 0.5");
  write("data.yaml", "train: photos\nnames: [bed]");
  CHECK(import("yolo").skipped.at(0).file == "photos");
  write("data.yaml", "names:\n  0:\n  1: bed");
  CHECK_HAS(refusal_of("yolo"), "a name or place is empty");
}

}  // namespace roomlab::corpus
