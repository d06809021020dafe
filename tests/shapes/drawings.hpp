#pragma once

// Pictures of plain figures, whose names and places are known.

#include <opencv2/imgproc.hpp>

#include "roomlab/core/dataset.hpp"
#include "roomlab/core/seed.hpp"

namespace roomlab::testing {

inline const std::vector<std::string> kFigureNames{"disc", "square", "wedge"};

inline void draw_figure(cv::Mat3b& picture, int figure, const cv::Rect& box) {
  const cv::Scalar ink = cv::Scalar::all(70);
  if (figure == 0) cv::circle(picture, (box.tl() + box.br()) / 2, box.width / 2, ink, cv::FILLED);
  if (figure == 1) cv::rectangle(picture, box, ink, cv::FILLED);
  if (figure == 2) {
    const std::vector<cv::Point> corners{{box.x + box.width / 2, box.y}, box.br(), {box.x, box.br().y}};
    cv::fillConvexPoly(picture, corners, ink);
  }
}

/// Pictures of 200x160 pixels, with one figure or two side by side. Annotations say which and where.
inline Dataset figure_pictures(int count, Seed seed) {
  Random random(seed);
  Dataset dataset{.objects = kFigureNames};
  std::vector<cv::Mat3b> pictures;
  for (int i = 0; i < count; ++i) {
    Record& record = dataset.records.emplace_back(Record{.id = std::to_string(i), .fold = i / 6 % 3});
    cv::Mat3b& picture = pictures.emplace_back(160, 200, cv::Vec3b::all(255));
    const int first_side = random.integer(0, 1);
    for (int k = 0; k <= i % 2; ++k) {
      const int side = random.integer(60, 72);
      const cv::Rect box{(first_side + k) % 2 * 100 + random.integer(5, 22), random.integer(5, 80), side,
                         side};
      draw_figure(picture, (i + k) % 3, box);
      const cv::Rect2f place = box;
      record.annotations.push_back({(i + k) % 3, {place.x, place.y, place.width, place.height}});
    }
  }
  dataset.load = [pictures](std::size_t i) { return Frame{pictures[i]}; };
  return dataset;
}

}  // namespace roomlab::testing
