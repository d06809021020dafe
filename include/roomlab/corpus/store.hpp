#pragma once

// A corpus with its pictures still encoded, for copying frames without loss. Methods want dataset.hpp.

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "roomlab/core/dataset.hpp"

namespace roomlab::corpus {

/// A picture of measurements: a 16-bit PNG file, and how many of its units make one.
struct EncodedMeasure {
  std::string png{};
  float scale = 0;
};

struct EncodedFrame {
  std::string colour{};  ///< The bytes of a picture file.
  EncodedMeasure depth{};
  EncodedMeasure amplitude{};
  Camera camera{};
  std::optional<Floor> floor{};

  /// Equal for frames with the same picture file.
  std::string fingerprint() const;
};

/// A quality of 0 gives PNG.
std::string encode_colour(const cv::Mat3b& colour, int jpeg_quality);
EncodedFrame encode(const Frame& frame, int jpeg_quality);
Frame decode(const EncodedFrame& encoded);

/// A file, or a record in one, that an import left out.
struct Skipped {
  std::string file;
  std::string reason;
};

struct StoredCorpus {
  Dataset dataset{};
  std::vector<std::string> fingerprints{};  ///< One a record; empty if it has no picture.
  std::vector<Skipped> skipped{};
  std::function<EncodedFrame(std::size_t i)> read{};  ///< Safe to call from several threads.
};

StoredCorpus open_corpus(const std::filesystem::path& path);

/// Writes a corpus frame by frame. The file is not a corpus until `finish` has returned.
class CorpusWriter {
 public:
  CorpusWriter(const std::filesystem::path& path, const std::vector<std::string>& scenes,
               const std::vector<std::string>& objects);
  ~CorpusWriter();

  void add(const Record& record);
  void add(const Record& record, const EncodedFrame& frame);
  void finish(const std::vector<Skipped>& skipped = {});

 private:
  struct Tables;
  std::unique_ptr<Tables> tables_;
};

}  // namespace roomlab::corpus
