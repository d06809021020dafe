#include "roomlab/recognise/degrade.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace roomlab::recognise {
namespace {

/// Marks where a smooth random surface is lowest: blobs about a tenth of the picture across.
cv::Mat blobs_covering(float share, cv::Size size, Seed seed) {
  Random random(seed);
  cv::Mat1f knots(9, 12);
  for (float& knot : knots) knot = static_cast<float>(random.normal());
  cv::Mat1f surface;
  cv::resize(knots, surface, size, 0, 0, cv::INTER_CUBIC);
  std::vector<float> levels(surface[0], surface[0] + surface.total());
  const auto shore = levels.begin() + cvRound(share * static_cast<double>(levels.size() - 1));
  std::ranges::nth_element(levels, shore);
  return surface <= *shore;
}

cv::Mat resampled_part(const cv::Mat& picture, cv::Rect part, cv::Size size, int interpolation) {
  cv::Mat result;
  if (!picture.empty()) cv::resize(picture(part), result, size, 0, 0, interpolation);
  return result;
}

}  // namespace

void Degradation::describe(OptionList& list) {
  list.add("missing_depth", missing_depth, "The share of the depth to knock out, in blobs. 1 leaves none.")
      .within(0, 1);
  list.add("colour", colour, "Whether the colour picture is kept.");
  list.add("width", width, "The share of the width that is kept, as by a narrower lens.").within(0.1, 1);
  list.add("height", height, "The share of the height that is kept.").within(0.1, 1);
  list.add("resolution", resolution, "The factor by which what is kept is resized.").within(0.1, 4);
}

Frame degraded(Frame frame, const Degradation& degradation, Seed seed) {
  const cv::Size whole = frame.size();
  const cv::Size kept(cvCeil(whole.width * degradation.width), cvCeil(whole.height * degradation.height));
  const cv::Rect part(cv::Point(whole - kept) / 2, kept);
  const cv::Size size(cvCeil(kept.width * degradation.resolution),
                      cvCeil(kept.height * degradation.resolution));
  frame.colour = resampled_part(frame.colour, part, size, cv::INTER_AREA);
  frame.depth = resampled_part(frame.depth, part, size, cv::INTER_NEAREST_EXACT);
  frame.amplitude = resampled_part(frame.amplitude, part, size, cv::INTER_NEAREST_EXACT);
  frame.camera.cx -= static_cast<float>(part.x);
  frame.camera.cy -= static_cast<float>(part.y);
  if (size != kept) {
    frame.camera = frame.camera.scaled(static_cast<float>(size.width) / kept.width,
                                       static_cast<float>(size.height) / kept.height);
  }
  if (degradation.missing_depth > 0 && !frame.depth.empty()) {
    frame.depth.setTo(0, blobs_covering(degradation.missing_depth, size, seed));
  }
  if (!degradation.colour) frame.colour.release();
  return frame;
}

}  // namespace roomlab::recognise
