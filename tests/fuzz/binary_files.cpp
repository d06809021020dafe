// Pictures, point clouds, archives and stored corpora.

#include <archive.h>
#include <archive_entry.h>

#include <opencv2/imgcodecs.hpp>

#include "corpus/picture_size.hpp"
#include "fuzz/target.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/corpus/sensor.hpp"
#include "roomlab/corpus/tags.hpp"
#include "roomlab/harvest/convert.hpp"

namespace roomlab::fuzz {
namespace {

using namespace std::string_literals;

Texts picture_seeds() {
  Texts seeds;
  for (const char* extension : {".jpg", ".png", ".bmp", ".tif", ".webp", ".ppm"}) {
    std::vector<uchar> bytes;
    cv::imencode(extension, cv::Mat3b(6, 8, cv::Vec3b(1, 2, 3)), bytes);
    seeds.emplace_back(bytes.begin(), bytes.end());
  }
  return seeds;
}

/// The limit is worth nothing if the decoder finds a larger picture than we did.
const Target kPicture("picture", picture_seeds, [](std::string_view input) {
  const corpus::PictureSize stated = corpus::stated_picture_size(input).value_or(corpus::PictureSize{});
  const double pixels = static_cast<double>(stated.width) * static_cast<double>(stated.height);
  if (pixels > 1e5 && pixels <= 250e6) return;  // Allowed, and slow.
  const Frame frame = corpus::load_frame(folder().write("picture", input), {}, {.max_side = 30'000});
  expect(frame.size().area() <= pixels, "no more pixels than the header states");
});

Target cloud_target(const std::string& name, const std::string& file, const Texts& seeds) {
  const auto run = [=](std::string_view input) {
    const Frame frame = corpus::load_frame({}, folder().write(file, input), {});
    expect(cv::checkRange(frame.depth) && cv::checkRange(frame.amplitude), "finite depth and amplitude");
    corpus::decode(corpus::encode(frame, 0));
  };
  return {name, [=] { return seeds; }, run};
}

const std::string kBytesCloud = "FIELDS x y z\nSIZE 1 1 1\nTYPE I I U\nWIDTH 2\nHEIGHT 2\nDATA binary";

const Target kPcd =
    cloud_target("pcd", "cloud.pcd",
                 {"# .PCD\nFIELDS x y z rgb intensity\nSIZE 4 4 8 4 2\nTYPE F F F F U\nCOUNT 1 1 1 1 "
                  "1\nWIDTH 2\nHEIGHT 2\n"
                  "DATA ascii\n-1 -1 2 255 1\n1 -1 2 4.2e-39 1\n-1 1 2 0 1\n1 1 2 0 nan\n",
                  kBytesCloud + "\n\xFF\xFF\2\1\xFF\2\xFF\1\2\1\1\2",
                  kBytesCloud + "_compressed\n\15\0\0\0\14\0\0\0\13\xFF\1\xFF\1\xFF\xFF\1\1\2\2\2\2"s});

const Target kSwissranger =
    cloud_target("swissranger", "cloud.dat",
                 {"% Calibrated Distance\n2 2\n2 2.0\n% Calibrated xVector\n1 -1\n1 -1\n"
                  "% Calibrated yVector\r\n1 1\r\n-1 -1\r\n% Amplitude\n1\t2\n3\t4e3\n"});

std::string archive_of(int format) {
  std::string bytes(4096, 0);
  std::size_t used = 0;
  archive* writer = archive_write_new();
  archive_write_set_format(writer, format);
  archive_write_set_bytes_in_last_block(writer, 1);
  archive_write_open_memory(writer, bytes.data(), bytes.size(), &used);
  for (const char* name : {"rooms/a.txt", "rooms/b"}) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, 4);
    archive_write_header(writer, entry);
    archive_write_data(writer, "hall", 4);
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return bytes.substr(0, used);
}

const Target kArchive(
    "archive", [] { return Texts{archive_of(ARCHIVE_FORMAT_ZIP), archive_of(ARCHIVE_FORMAT_TAR_GNUTAR)}; },
    [](std::string_view input) {
      harvest::unpack_archive(folder().write("archive", input), folder() / "out");
    });

const Texts& stored_corpora() {
  static const Texts files = [] {
    const testing::Scratch scratch;
    Frame frame{cv::Mat3b(6, 8, cv::Vec3b()), cv::Mat1f(6, 8, 2.F), {}, {8, 8, 3.5, 2.5}, Floor{}};
    const Record record{
        .id = "a", .room = "r", .scene = 0, .annotations = {{0, {1, 1, 2, 2}}}, .tags = {"x"}};
    corpus::write_dataset(scratch / "frames",
                          {{"hall"}, {"bed"}, {record}, [&](std::size_t) { return frame; }}, 90);
    corpus::TagWriter writer(scratch / "tags");
    writer.add({"1", {"bed", "hall"}});
    writer.finish();
    return Texts{read_file(scratch / "frames"), read_file(scratch / "tags")};
  }();
  return files;
}

/// A corpus is mostly zeros. The input's first byte chooses one, and each three after it damage a byte that
/// is not.
const Target kDatabase(
    "database", [] { return Texts{"0", "1"}; },
    [](std::string_view input) {
      if (input.empty()) return;
      std::string bytes = stored_corpora()[input[0] & 1];
      const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(input[i]); };
      std::vector<char*> used;
      for (char* at = bytes.data();
           (at = std::find_if(at + 1, &bytes.back(), std::identity{})) != &bytes.back();)
        used.insert(used.end(), {at - 1, at});
      for (std::size_t i = 1; i + 2 < input.size(); i += 3)
        *used[(byte(i) << 8 | byte(i + 1)) % used.size()] = input[i + 2];
      const std::filesystem::path file = folder().write("corpus", bytes);
      const corpus::TagCorpus tags = corpus::open_tags(file);
      tags.scan([&](std::span<const int> found) {
        for (const int tag : found) expect(tag >= 0 && tag < std::ssize(tags.tags), "known tags");
      });
      const Dataset frames = corpus::open_dataset(file);
      for (std::size_t i = 0; i < frames.size(); ++i) frames.load(i);
    });

}  // namespace
}  // namespace roomlab::fuzz
