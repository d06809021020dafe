#pragma once

// Lining detectors' output up with records, and with another method's list of objects.

#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_map>

#include "roomlab/core/dataset.hpp"
#include "roomlab/core/detection.hpp"
#include "roomlab/core/error.hpp"
#include "roomlab/core/labels.hpp"

namespace roomlab::stages {

/// Where each of `objects` stands among the detectors' objects.
inline std::vector<int> detector_numbers(const std::vector<std::string>& objects,
                                         const std::vector<std::string>& detected) {
  std::vector<int> numbers;
  for (const std::string& object : objects) {
    const std::optional<int> number = find_label(detected, object);
    if (!number) throw InputError("there is no detector for '{}'{}", object, did_you_mean(object, detected));
    numbers.push_back(*number);
  }
  return numbers;
}

/// Each record's detections of the given objects, numbered as those are.
inline std::vector<std::vector<Detection>> detections_in(const std::vector<Record>& records,
                                                         const DetectionSet& found,
                                                         const std::vector<std::string>& objects) {
  const std::vector<int> numbers = detector_numbers(objects, found.objects);
  std::unordered_map<std::string_view, std::size_t> position;
  for (std::size_t i = 0; i < found.frames.size(); ++i) position.emplace(found.frames[i], i);

  std::vector<std::vector<Detection>> detections;
  for (const Record& record : records) {
    const auto entry = position.find(record.id);
    if (entry == position.end()) throw InputError("the detectors were not run on the frame '{}'", record.id);
    std::vector<Detection>& kept = detections.emplace_back();
    for (const Detection& detection : found.detections[entry->second]) {
      const auto wanted = std::ranges::find(numbers, detection.object);
      if (wanted != numbers.end())
        kept.emplace_back(detection).object = static_cast<int>(wanted - numbers.begin());
    }
  }
  return detections;
}

/// A search asks detectors for objects by number.
inline void expect_same_objects(const std::vector<std::string>& detected,
                                const std::vector<std::string>& reasoned) {
  if (!std::ranges::equal(detected, reasoned, {}, label_key, label_key)) {
    throw InputError("a search needs priors of the detectors' own objects, in order: {}",
                     fmt::join(detected, ", "));
  }
}

}  // namespace roomlab::stages
