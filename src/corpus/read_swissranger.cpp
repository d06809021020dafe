#include <cmath>
#include <map>
#include "corpus/clouds.hpp"

#include "roomlab/core/labels.hpp"
#include "roomlab/corpus/sensor.hpp"
#include "roomlab/corpus/text.hpp"

namespace roomlab::corpus {
namespace {

/// The rows of numbers under each "% Title" line, by the title's key.
std::map<std::string, cv::Mat1f> parse_blocks(std::string_view text, const std::filesystem::path& path) {
  std::map<std::string, cv::Mat1f> blocks;
  std::string title;
  for (const std::string_view line : split_words(text, "\r\n")) {
    if (const std::size_t mark = line.find('%'); mark != std::string::npos) {
      title = label_key(line.substr(mark + 1));
      continue;
    }
    std::vector<float> row;
    for (const std::string_view word : split_words(line)) {
      const std::optional<double> value = parse_number(word);
      if (!value)
        throw BadFrame(path, fmt::format("it is not Swissranger text: {:.20?} is not a number", word));
      row.push_back(std::isfinite(static_cast<float>(*value)) ? static_cast<float>(*value) : 0);
    }
    cv::Mat1f& block = blocks[title];
    if (!block.empty() && block.cols != std::ssize(row)) throw BadFrame(path, "its rows differ in length");
    block.push_back(cv::Mat1f(1, static_cast<int>(row.size()), row.data()));
  }
  return blocks;
}

}  // namespace

OrganisedCloud parse_swissranger(std::string_view text, const std::filesystem::path& path) {
  constexpr float kNearest = 0.1F;  // Saturated pixels read as a few millimetres either side of zero.
  std::map<std::string, cv::Mat1f> blocks = parse_blocks(text, path);
  const cv::Mat1f z = blocks["calibrateddistance"];
  const std::vector<cv::Mat> axes{blocks["calibratedxvector"], blocks["calibratedyvector"], z};
  OrganisedCloud cloud{.amplitude = blocks["amplitude"]};
  if (z.empty() || axes[0].size() != z.size() || axes[1].size() != z.size() ||
      (!cloud.amplitude.empty() && cloud.amplitude.size() != z.size())) {
    throw BadFrame(path, "it needs the blocks Calibrated Distance, xVector and yVector, all of one size");
  }
  cv::merge(axes, cloud.points);
  cloud.points.setTo(0, z < kNearest);
  return cloud;
}

}  // namespace roomlab::corpus
