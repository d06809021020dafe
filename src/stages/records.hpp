#pragma once

// Choosing a corpus's records, and numbering their labels as a method does.

#include <algorithm>
#include <string>
#include <unordered_map>
#include <vector>

#include "roomlab/core/dataset.hpp"
#include "roomlab/core/error.hpp"
#include "roomlab/core/labels.hpp"

namespace roomlab::stages {

inline std::vector<std::string> record_ids(const std::vector<Record>& records) {
  std::vector<std::string> ids(records.size());
  std::ranges::transform(records, ids.begin(), &Record::id);
  return ids;
}

/// A corpus's pictures by frame id, for records that come from another, such as the one with the labels.
class FramesById {
 public:
  explicit FramesById(Dataset dataset) : load_(std::move(dataset.load)) {
    for (std::size_t i = 0; i < dataset.size(); ++i) positions_.emplace(dataset.records[i].id, i);
  }

  Frame load(const std::string& id) const {
    const auto found = positions_.find(id);
    if (found == positions_.end()) throw InputError("the corpus has no frame '{}'", id);
    return load_(found->second);
  }

 private:
  std::function<Frame(std::size_t)> load_;
  std::unordered_map<std::string, std::size_t> positions_;
};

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

/// Up to `count` of the numbers below `size`, evenly spaced, so that a sample is not a choice of the best.
inline std::vector<std::size_t> even_steps(std::size_t size, std::size_t count) {
  std::vector<std::size_t> steps(std::min(count, size));
  for (std::size_t i = 0; i < steps.size(); ++i) steps[i] = (2 * i + 1) * size / (2 * steps.size());
  return steps;
}

/// The items at such steps.
template <class T>
std::vector<T> evenly_spaced(const std::vector<T>& items, std::size_t count) {
  std::vector<T> chosen;
  for (const std::size_t i : even_steps(items.size(), count)) chosen.push_back(items[i]);
  return chosen;
}

}  // namespace roomlab::stages
