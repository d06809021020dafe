#pragma once

#include <filesystem>
#include <opencv2/core.hpp>
#include <string_view>

namespace roomlab::corpus {

/// Points on a camera's grid, in the file's own axes and units. A missing point is (0, 0, 0).
struct OrganisedCloud {
  cv::Mat3f points{};
  cv::Mat3b colour{};
  cv::Mat1f amplitude{};
};

// Both throw BadFrame, naming the path.

/// The Point Cloud Library's format: ascii, binary or binary_compressed.
OrganisedCloud parse_pcd(std::string_view bytes, const std::filesystem::path& path);

/// The text that a Swissranger's software exports: blocks of numbers under "% Calibrated Distance" and so on.
OrganisedCloud parse_swissranger(std::string_view text, const std::filesystem::path& path);

}  // namespace roomlab::corpus
