#include "roomlab/shapes/figures.hpp"

#include <opencv2/imgproc.hpp>

namespace roomlab::shapes {
namespace {

constexpr int kFigureSide = 256;
const cv::Scalar kFaintInk = cv::Scalar::all(190);
const std::array<cv::Scalar, kMostParts> kPartInks{
    {{0, 94, 213}, {178, 114, 0}, {115, 158, 0}, {167, 121, 204}}};

cv::Mat3b blank_figure() { return {cv::Size(kFigureSide, kFigureSide), cv::Vec3b::all(255)}; }

cv::Point on_figure(cv::Point pixel, int canvas) {
  return (pixel * 2 + cv::Point(1, 1)) * kFigureSide / (2 * canvas);
}

void trace(cv::Mat3b& figure, std::span<const Edgel> chain, cv::Point centre, int canvas,
           const cv::Scalar& ink, int thickness) {
  std::vector<cv::Point> line;
  for (const Edgel& point : chain) line.push_back(on_figure(centre + cv::Point(point.x, point.y), canvas));
  cv::polylines(figure, line, false, ink, thickness, cv::LINE_AA);
}

}  // namespace

cv::Mat3b draw_class(const FragmentClass& cluster, int canvas) {
  cv::Mat3b figure = blank_figure();
  const cv::Point middle(canvas / 2, canvas / 2);
  for (const Fragment& member : cluster.members) trace(figure, member.points, middle, canvas, kFaintInk, 1);
  trace(figure, cluster.representative().points, middle, canvas, kPartInks[0], 2);
  return figure;
}

cv::Mat3b draw_compound(const WordModel& model, const Compound& compound, const cv::Mat3b& picture,
                        const PictureMatch& match) {
  const int canvas = model.lexicon.canvas;
  cv::Mat3b figure = blank_figure();
  for (const Edgel& point : find_edges(picture, model.vocabulary.edges).points) {
    cv::circle(figure, on_figure({point.x, point.y}, canvas), 1, kFaintInk, cv::FILLED);
  }
  const Tokens& tokens = model.lexicon.tokens;
  const CompoundMatch found = tokens.match(compound, match);
  for (std::size_t j = 0; j < compound.parts.size(); ++j) {
    const Hit& hit = found.hits[j];
    const Fragment& part = model.vocabulary.classes[compound.parts[j]].representative();
    const auto chain =
        tokens.transformations[hit.transformation].apply(part, static_cast<int>(part.points.size()));
    trace(figure, chain, {hit.x, hit.y}, canvas, kPartInks[j], 2);
  }
  return figure;
}

}  // namespace roomlab::shapes
