#include <doctest/doctest.h>

#include "corpus/fixture.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/corpus/tags.hpp"
#include "roomlab/corpus/text.hpp"

namespace roomlab::corpus {
namespace {

using namespace std::string_literals;

std::string refusal_of_picture(const std::string& bytes) {
  return refusal([&] { import_picture(bytes, "photo", 640); });
}

TEST_CASE("a picture's size is read from its header as its encoder wrote it") {
  for (const char* extension : {".jpg", ".png", ".bmp", ".tif", ".ppm"}) {
    CHECK_HAS(refusal_of_picture(file_of(cv::Mat3b(3, 30'001, cv::Vec3b()), extension)),
              "photo: the picture is 30001x3, beyond");
    CHECK_HAS(refusal_of_picture(file_of(cv::Mat3b(30'000, 3, cv::Vec3b()), extension)),
              "nothing was refused");
  }
  for (const int quality : {80, 101}) {  // Lossy and lossless WebP have different headers.
    std::vector<uchar> bytes;
    cv::imencode(".webp", cv::Mat3b(20, 30, cv::Vec3b()), bytes, {cv::IMWRITE_WEBP_QUALITY, quality});
    CHECK(decode(import_picture({bytes.begin(), bytes.end()}, "photo", 640)).size() == cv::Size(30, 20));
  }
}

TEST_CASE("a few bytes that promise gigabytes are refused undecoded") {
  CHECK_HAS(refusal_of_picture("P6 # wide\n20000\n20000 255\n"), "is 20000x20000");
  CHECK_HAS(refusal_of_picture("RIFF\0\0\0\0WEBPVP8L\0\0\0\0\x2F\xFF\xFF\xFF\x0F"s), "is 16384x16384");
  CHECK_HAS(refusal_of_picture("RIFF\0\0\0\0WEBPVP8 \0\0\0\0\0\0\0\x9D\1\x2A\xFF\x3F\xFE\x3F"s),
            "is 16383x16382");
  CHECK_HAS(refusal_of_picture("RIFF\0\0\0\0WEBPVP8X\0\0\0\0\0\0\0\0\0\0\1\1\0\0"s), "is 65537x2");
  CHECK_HAS(refusal_of_picture("MM\0*\0\0\0\10\0\2\1\0\0\3\0\0\0\1\xEA\x60\0\0\1\1\0\4\0\0\0\1\0\0\0\7"s),
            "is 60000x7");
  // The first size is a thumbnail's, inside another segment.
  CHECK_HAS(refusal_of_picture(
                "\xFF\xD8\xFF\xE1\0\13\xFF\xC0\0\7\10\0\1\0\1\xFF\xC2\0\7\10\0\2\xEA\x60\xFF\xDA\xFF\xD9"s),
            "is 60000x2");
}

TEST_CASE("an enormous picture file is skipped, and an enormous line refused") {
  UserFolder folder;
  folder.picture("hall/a.png");
  folder.write("hall/b.png", "");
  const std::filesystem::path sparse = folder.manifest.root / "hall/b.png";
  std::filesystem::resize_file(sparse, 100'000'000'000);
  CHECK(folder.import("folders").skipped.at(0).reason ==
        "is larger than the limit of 512 MiB for such a file");
  CHECK_HAS(refusal([&] { read_lines(sparse, {}); }), "b.png:1: is longer than the limit of 64 MiB");
}

TEST_CASE("lines of any length come back whole") {
  const testing::Scratch scratch;
  for (const std::size_t length : {1, 4094, 4095, 4096, 8190, 8191}) {
    const std::string line(length, 'x');
    Names lines;
    read_lines(scratch.write("text", fmt::format("{0}\n\n{0}", line)),
               [&](std::string_view read, std::size_t) { lines.emplace_back(read); });
    CHECK(lines == Names{line, "", line});
  }
}

TEST_CASE("deep nesting and endless repetition are refused") {
  constexpr int kDeep = 200'000;
  const std::string nest = std::string(kDeep, '[') + std::string(kDeep, ']');
  UserFolder folder;
  folder.picture("a.png");
  folder.write("a.json", R"({"images": [{"id": )" + nest + "}]}");
  CHECK_HAS(folder.refusal_of("coco"), "a.json: it is nested more than 64 deep");
  folder.write("data.yaml", "names: " + nest);
  CHECK_HAS(folder.refusal_of("yolo"), "data.yaml:1: it is nested");
  folder.write("data.yaml", "names: [&a " + std::string(kDeep, 'x') + ", *a]");
  CHECK_HAS(folder.refusal_of("yolo"), "data.yaml:1: a text is longer than");

  std::string opening;
  std::string closing;
  std::string stamps;
  for (int i = 0; i < kDeep; ++i) opening += "<a>", closing += "</a>";
  folder.write("a.xml", "<annotation>" + opening + closing + "</annotation>");
  CHECK(folder.import("voc").dataset.size() == 1);
  for (int i = 0; i < 1001; ++i) stamps += "0 a.png\n";
  folder.write("rgb.txt", stamps);
  folder.write("depth.txt", stamps);
  CHECK_HAS(folder.refusal_of("tum"), "rgb.txt:1: over 1000 depth pictures");
}

TEST_CASE("a corpus that is cut short or overwritten is refused by name") {
  UserFolder folder;
  folder.picture("hall/a.jpg");
  folder.import("folders");
  const std::string whole = read_file(folder.scratch / "corpus");
  const auto refusal_of_file = [&](std::string_view bytes) {
    return refusal([&] { open_dataset(folder.scratch.write("damaged", bytes)).load(0); });
  };
  for (std::size_t size = 0; size < whole.size(); size += 4096)
    CHECK_HAS(refusal_of_file(whole.substr(0, size)), "/damaged: ");
  CHECK_HAS(refusal_of_file(whole.substr(0, 8192) + std::string(whole.size() - 8192, 'x')),
            "/damaged: cannot be read");
  CHECK_HAS(refusal_of_file(std::string(whole).replace(whole.find("JFIF"), 1, "x")),
            "/damaged: its pictures are malformed");
}

TEST_CASE("a corpus whose labels point past their lists is refused") {
  const testing::Scratch scratch;
  write_dataset(scratch / "frames", {.scenes = {"hall"}, .records = {{.id = "a", .scene = 1}}});
  CHECK_HAS(refusal([&] { open_dataset(scratch / "frames"); }), "frames: its labels are malformed");

  TagWriter writer(scratch / "tags");
  writer.add({"1", {"bed", "lamp"}});
  writer.finish();
  std::string bytes = read_file(scratch / "tags");
  scratch.write("tags", bytes.replace(bytes.find("[0,1]"), 5, "[0,2]"));
  CHECK_HAS(refusal([&] { open_tags(scratch / "tags").scan([](std::span<const int>) {}); }),
            "tags: its tag records are malformed");
}

}  // namespace
}  // namespace roomlab::corpus
