#pragma once

// What the stages that judge results share: lining a method's output up with a corpus, by frame id.

#include <fmt/ranges.h>

#include <algorithm>
#include <string>
#include <unordered_map>
#include <vector>

#include "roomlab/core/dataset.hpp"
#include "roomlab/core/detection.hpp"
#include "roomlab/core/error.hpp"
#include "roomlab/core/labels.hpp"
#include "roomlab/core/score_table.hpp"
#include "stages/kinds.hpp"

namespace roomlab::stages {

/// A ScoreTable of one column: 1 where a method had something to go on, and 0 where it only guessed.
inline constexpr Kind kCoverage{"coverage", ".table"};

inline std::vector<std::string> record_ids(const std::vector<Record>& records) {
  std::vector<std::string> ids(records.size());
  std::ranges::transform(records, ids.begin(), &Record::id);
  return ids;
}

/// Where a record of one corpus stands in another, such as the one that has its picture.
inline std::size_t position_of(const Record& record, const Dataset& dataset) {
  const auto found = std::ranges::find(dataset.records, record.id, &Record::id);
  if (found == dataset.records.end()) throw InputError("the corpus has no frame '{}'", record.id);
  return found - dataset.records.begin();
}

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

enum class Side { training, test };

/// The labelled records of one side, with their scenes numbered as a method numbers them.
inline std::vector<Record> labelled_records(const Dataset& truth, Side side,
                                            const std::vector<std::string>& scenes) {
  std::vector<Record> records;
  for (const Record& record : truth.records) {
    if (record.scene < 0 || record.is_training() != (side == Side::training)) continue;
    const std::string& name = truth.scenes[record.scene];
    const std::optional<int> scene = find_label(scenes, name);
    if (!scene) throw InputError("the method has no scene '{}'{}", name, did_you_mean(name, scenes));
    records.emplace_back(record).scene = *scene;
  }
  return records;
}

/// The records of one side, with their boxes numbered as detectors number objects; -1 if they lack one.
inline std::vector<Record> boxed_records(const Dataset& truth, Side side,
                                         const std::vector<std::string>& objects) {
  std::vector<Record> records;
  for (const Record& record : truth.records) {
    if (record.is_training() != (side == Side::training)) continue;
    for (Annotation& box : records.emplace_back(record).annotations) {
      box.object = find_label(objects, truth.objects[box.object]).value_or(-1);
    }
  }
  return records;
}

/// A search asks detectors for objects by number.
inline void expect_same_objects(const std::vector<std::string>& detected,
                                const std::vector<std::string>& reasoned) {
  if (!std::ranges::equal(detected, reasoned, {}, label_key, label_key)) {
    throw InputError("a search needs priors of the detectors' own objects, in order: {}",
                     fmt::join(detected, ", "));
  }
}

/// Up to `count` of the items, evenly spaced, so that a sample is not a choice of the best.
template <class T>
std::vector<T> evenly_spaced(const std::vector<T>& items, std::size_t count) {
  std::vector<T> chosen(std::min(count, items.size()));
  for (std::size_t i = 0; i < chosen.size(); ++i)
    chosen[i] = items[(2 * i + 1) * items.size() / (2 * chosen.size())];
  return chosen;
}

}  // namespace roomlab::stages
