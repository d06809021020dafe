#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "roomlab/core/dataset.hpp"
#include "roomlab/core/detection.hpp"

namespace roomlab::exchange {

/// Our name for an object, to another detector's names for it.
using Renames = std::map<std::string, std::vector<std::string>>;

struct ImportedDetections {
  DetectionSet detections;
  std::vector<std::string> warnings;
};

/// Reads a list of {image_id, category_id, bbox, score}, keeping what concerns these frames and objects.
///
/// Ids are opaque. The COCO file `index` turns them into file names and class names. If that path is
/// empty, image_id must be a frame's id, and the class must be named by category_name or category_id.
ImportedDetections read_coco_results(const std::filesystem::path& results, const std::filesystem::path& index,
                                     const Dataset& frames, const Renames& renames = {});

void write_coco_results(const std::filesystem::path& results, const std::filesystem::path& index,
                        const DetectionSet& detections);

}  // namespace roomlab::exchange
