// Corpora of every format, from their text files to the stored frames.

#include "fuzz/target.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/corpus/import.hpp"
#include "roomlab/corpus/tags.hpp"

namespace roomlab::fuzz {
namespace {

/// The input's pieces are the `files`. Beside them are a picture, a.png, and its depth, d.png.
Target corpus_target(const std::string& name, const std::string& format, const Texts& files,
                     const Texts& seeds) {
  const auto run = [=](std::string_view input) {
    if (format == "yolo" && may_leave_folder(input)) return;
    static const corpus::EncodedFrame frame =
        corpus::encode({.colour = cv::Mat3b(6, 8, cv::Vec3b()), .depth = cv::Mat1f(6, 8, 2.F)}, 0);
    folder().write("a.png", frame.colour);
    folder().write("d.png", frame.depth.png);
    write_pieces(input, files);
    corpus::Manifest manifest{.format = format,
                              .root = format == "tags" ? folder() / files[0] : folder().path()};
    manifest.sensor = {.camera = {{8, 8, 3.5, 2.5}, {0.01F}}, .depth_scale = frame.depth.scale};
    if (std::filesystem::exists(folder() / "rooms.csv")) manifest.room_labels = folder() / "rooms.csv";
    corpus::import_corpus(manifest, folder() / "corpus");
    const corpus::TagCorpus tags = corpus::open_tags(folder() / "corpus");
    tags.scan([](std::span<const int>) {});
  };
  return {name, [=] { return seeds; }, run};
}

const std::string kCocoFile =
    R"({"images": [{"id": 1, "file_name": "a.png", "width": 8, "height": "6"}], "categories": [{"id": 0, "name": "bed"}],
"annotations": [{"image_id": 1.0, "category_id": "0", "bbox": [1, 1, 2.5, 1e1], "iscrowd": 0, "ignore": true}]})";

const Target kFrames =
    corpus_target("frames", "frames", {"frames.csv", "objects.json"},
                  {"id,image,depth,scene,room,split,tags,time,caption\n1,a.png,d.png,hall,h,train,\"x,y\",0."
                   "5,\"a \"\"b\"\"\nc\"\n\f" +
                       kCocoFile,
                   "\xEF\xBB\xBFRooms\r\nFile;Label;Time\r\na.png;Living Room;1,5\r\nb.png;hall;2\r\n"});

const Target kTagLines =
    corpus_target("tag_lines", "tags", {"tags.jsonl"},
                  {R"({"id": 1, "tags": ["bed", 7, null], "owner": "o", "license": "CC0", "url": "u"}
{"id": "2", "tags": "Bed, l\u00e4mp; sofa"})"});

const Target kTagTable =
    corpus_target("tag_table", "tags", {"tags.csv"},
                  {"id,tags,owner\n1,\"bed,lamp\",o\n2,sofa|rug,\n", "id\ttag\n1\tbed\n1\tlamp\n"});

const Target kCoco = corpus_target("coco", "coco", {"instances_train.json", "frames.csv"},
                                   {kCocoFile, kCocoFile + "\fimage,scene\na.png,hall\n"});

const Target kVoc = corpus_target("voc", "voc", {"a.xml", "ImageSets/Main/train.txt"},
                                  {R"(<?xml version="1.0"?><annotation><filename>a.png</filename>
<size><width>8</width><height>6</height></size><object><name>b&amp;d</name><difficult>1</difficult>
<bndbox><xmin>1.5</xmin><ymin>1</ymin><xmax>4</xmax><ymax>5</ymax></bndbox></object></annotation>)"
                                   "\fa\n"});

const Target kYolo = corpus_target(
    "yolo", "yolo", {"a.txt", "data.yaml", "classes.txt"},
    {"0 0.5 0.5 0.2 0.2\r\n\fnames: [&b bed, *b]\ntrain: .\nval: [x, a.txt]\n",
     "1 0.1 0.1 0.9 0.1 0.5 1\n\fnames:\n  0: bed\n  1: 'lamp'\n", "0 0.5 0.5 1 1 0.9\n\f\fbed\n"});

const Target kLabelme = corpus_target(
    "labelme", "labelme", {"b.json", "a.xml"},
    {R"({"imagePath": "b.pgm", "imageData": "UDUgMiAyIDI1NSBhYmNk", "imageWidth": 2, "imageHeight": 2, "shapes": [
{"label": "bed", "shape_type": "circle", "points": [[1, 1], [2, "1"]]}, {"label": "x", "points": [[0, 0], [1, 2]]}]})",
     "\f<annotation><filename>a.png</filename><imagesize><ncols>8</ncols><nrows>6</nrows></imagesize><object>"
     "<name>bed</name><deleted>0</deleted><polygon><pt><x>1</x><y>1</y></pt><pt><x>4</x><y>5</y></pt></"
     "polygon>"
     "<segm><box><xmin>1</xmin><ymin>1</ymin><xmax>4</xmax><ymax>5</ymax></box></segm></object></"
     "annotation>"});

const Target kTum = corpus_target("tum", "tum", {"rgb.txt", "depth.txt", "groundtruth.txt", "rooms.csv"},
                                  {"# colour\n1.000 a.png\n1.033 b.png\n\f1.010 d.png\n\f1.0 1 2 3 0 0 0 1\n"
                                   "\fstart,end,scene,room,split\n0,2,hall,h,test\n2,3,office,,train\n"});

}  // namespace
}  // namespace roomlab::fuzz
