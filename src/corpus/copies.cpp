// Resizing and compression hardly change a picture's means over large cells, so copies are found by
// their thumbnails.

#include "corpus/copies.hpp"

#include <map>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <unordered_map>

#include "corpus/encoding.hpp"
#include "corpus/rooms.hpp"
#include "roomlab/core/error.hpp"
#include "roomlab/core/parallel.hpp"

namespace roomlab::corpus {
namespace {

struct Thumbnail {
  static constexpr int kSide = 32;

  cv::Mat1b cells{};
  double mean = 0;
  /// The squared distance within which another is a copy. It is a small part of this one's detail, as
  /// two bare walls look alike without being one picture.
  double reach = 0;
};

Thumbnail thumbnail_of(const std::string& file) {
  constexpr double kShareOfDetail = 0.4;  // Real copies lie under 0.3, and other photos beyond 1.
  const cv::Mat grey = decode_file(file, cv::IMREAD_GRAYSCALE);
  if (grey.empty()) return {};
  Thumbnail thumbnail;
  cv::resize(grey, thumbnail.cells, {Thumbnail::kSide, Thumbnail::kSide}, 0, 0, cv::INTER_AREA);
  thumbnail.mean = cv::mean(thumbnail.cells)[0];
  cv::Mat1b smooth;
  cv::blur(thumbnail.cells, smooth, {3, 3});
  // Absolute differences, so that one sharp edge does not pass for detail.
  const double detail = cv::norm(thumbnail.cells, smooth, cv::NORM_L1) / Thumbnail::kSide;
  thumbnail.reach = kShareOfDetail * kShareOfDetail * detail * detail;
  return thumbnail;
}

/// Nearly every pair is told apart by its first row.
bool is_copy(const Thumbnail& a, const Thumbnail& b) {
  const double reach = std::min(a.reach, b.reach);
  int distance = 0;
  for (int row = 0; row < Thumbnail::kSide && distance < reach; ++row) {
    for (int column = 0; column < Thumbnail::kSide; ++column) {
      const int difference = a.cells(row, column) - b.cells(row, column);
      distance += difference * difference;
    }
  }
  return distance < reach;
}

/// The pictures met so far, by brightness, which a copy keeps.
class Originals {
 public:
  /// The number of the picture that this one copies. If there is none, it is kept under its own.
  std::size_t match(const Thumbnail& thumbnail, std::size_t number) {
    constexpr double kDrift = 1.5;
    if (thumbnail.reach == 0) return number;
    const auto last = by_mean_.upper_bound(thumbnail.mean + kDrift);
    for (auto other = by_mean_.lower_bound(thumbnail.mean - kDrift); other != last; ++other) {
      if (is_copy(thumbnail, other->second.first)) return other->second.second;
    }
    by_mean_.emplace(thumbnail.mean, std::pair(thumbnail, number));
    return number;
  }

 private:
  std::multimap<double, std::pair<Thumbnail, std::size_t>> by_mean_;
};

}  // namespace

Copies find_copies(const Split& split, Likeness likeness) {
  const std::vector<Split::Member>& members = split.members;
  const std::vector<Thumbnail> thumbnails = parallel_map(members.size(), [&](std::size_t i) {
    const auto& [record, corpus, index] = members[i];
    const bool is_wanted = likeness == Likeness::same_picture && !members[i].fingerprint().empty();
    return is_wanted ? thumbnail_of(corpus->read(index).colour) : Thumbnail{};
  });
  std::unordered_map<std::string, std::size_t> files;
  Originals originals;
  Copies firsts(members.size());
  for (std::size_t i = 0; i < members.size(); ++i) {
    const std::string& file = members[i].fingerprint();
    const std::size_t twin = file.empty() ? i : files.try_emplace(file, i).first->second;
    firsts[i] = twin < i ? firsts[twin] : originals.match(thumbnails[i], i);
  }
  return firsts;
}

void house_copies_together(Split& split, const Copies& copies) {
  std::unordered_map<std::string, std::string> moved;
  for (std::size_t i = 0; i < copies.size(); ++i) {
    Record& record = split.members[i].record;
    const Record& original = split.members[copies[i]].record;
    if (record.fold != kNoSide || original.fold != kNoSide) continue;
    if (record.room == record.id) moved[record.room] = original.room;
    if (const auto room = moved.find(record.room); room != moved.end()) record.room = room->second;
  }
}

void keep_copies_apart(Split& split, const Copies& copies, SplitOptions::Duplicates duplicates) {
  std::unordered_map<std::size_t, const Record*> tested;
  for (std::size_t i = 0; i < copies.size(); ++i) {
    if (split.members[i].record.fold == kTestFold) tested.emplace(copies[i], &split.members[i].record);
  }
  int dropped = 0;
  for (std::size_t i = 0; i < copies.size(); ++i) {
    Record& record = split.members[i].record;
    const auto twin = tested.find(copies[i]);
    if (!record.is_training() || twin == tested.end()) continue;
    if (duplicates == SplitOptions::Duplicates::refuse) {
      throw InputError(
          "the training frame '{}' and the test frame '{}' are the same picture; remove one, or set "
          "duplicates = \"drop\"",
          record.id, twin->second->id);
    }
    record.fold = kLeftOut;
    ++dropped;
  }
  if (dropped > 0) {
    split.warnings.push_back(
        fmt::format("{} training frame(s) were dropped as copies of test frames", dropped));
  }
}

}  // namespace roomlab::corpus
