#pragma once

// Fragment classes as detectors. This is the only step that looks at pixels, so its result is kept and
// everything about words is learned from it.

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "roomlab/core/parallel.hpp"
#include "roomlab/shapes/vocabulary.hpp"

namespace roomlab::shapes {

/// Eq. 4 as a share of its ceiling: 0 is a perfect match, and kNoMatch is none.
using Cost = std::uint16_t;
inline constexpr Cost kNoMatch = 4095;

/// A place on the canvas where a class's representative fits.
struct Hit {
  Cost cost = kNoMatch;
  std::uint8_t x = 0;
  std::uint8_t y = 0;
  std::uint8_t transformation = 0;  ///< Index into ChamferOptions::transformations.

  bool operator==(const Hit&) const = default;
};

struct ClassMatch {
  std::array<Hit, 3> hits{};  ///< The best places, best first, and well apart.
  /// The least cost when straying from the fragment's home costs too: a Gaussian relation as in Eq. 8,
  /// between the fragment and the picture's frame.
  Cost at_home = kNoMatch;

  bool operator==(const ClassMatch&) const = default;
  void serialize(auto& archive) {
    for (Hit& hit : hits) archive(hit.cost, hit.x, hit.y, hit.transformation);
    archive(at_home);
  }
};

struct PictureMatch {
  int width = 0;  ///< Of the picture.
  int height = 0;
  Box drawing{};  ///< The bounds of all its boundaries, on the canvas.
  std::vector<ClassMatch> classes{};

  bool operator==(const PictureMatch&) const = default;
  void serialize(auto& archive) { archive(width, height, drawing, classes); }
};

/// A vocabulary made ready for matching, from any number of threads.
class Matcher {
 public:
  explicit Matcher(const Vocabulary& vocabulary);

  PictureMatch match(const cv::Mat3b& picture) const;

 private:
  struct Detector {
    std::vector<std::vector<int>> patterns;  ///< Field offsets, for each transformation.
    cv::Point home;
  };

  ClassMatch match_class(const Detector& detector, const DistanceField& field) const;

  EdgeOptions edges_;
  ChamferOptions chamfer_;
  std::vector<Transformation> transformations_;
  int reach_ = 0;
  std::vector<Detector> detectors_;
};

struct Matches {
  static constexpr auto kFileKind = "fragment-matches";
  static constexpr int kFileVersion = 1;

  std::vector<std::string> ids{};
  std::vector<PictureMatch> pictures{};

  /// Throws InputError if there is no such picture.
  const PictureMatch& of(const std::string& id) const;
  void serialize(auto& archive) { archive(ids, pictures); }
};

Matches match_pictures(const Vocabulary& vocabulary, const Dataset& pictures, const Progress& progress = {});

}  // namespace roomlab::shapes
