#include "detect/sampling.hpp"

#include <algorithm>
#include <cmath>

#include "roomlab/core/unboxed.hpp"

namespace roomlab::detect {

std::vector<Example> judged(std::span<const Candidate> windows, const Lesson& lesson, int object) {
  const auto is_unknown = [&](const Annotation& box) { return box.object == object && is_unboxed(box); };
  if (std::ranges::any_of(lesson.taught, is_unknown)) return {};
  std::vector<Example> examples;
  for (const Candidate& window : windows) {
    Example example{.window = window};
    float ignored_overlap = 0;
    for (const Annotation& annotation : lesson.taught) {
      if (annotation.object != object) continue;
      const float overlap = iou(window.box, annotation.box);
      if (annotation.ignored) {
        ignored_overlap = std::max(ignored_overlap, overlap);
      } else if (overlap > example.overlap) {
        example.truth = annotation.box;
        example.overlap = overlap;
      }
    }
    if (ignored_overlap < std::max(kMiss, example.overlap)) examples.push_back(example);
  }
  return examples;
}

std::vector<Candidate> windows_on(const Box& box, std::span<const Grid> grids, cv::Size picture, int count,
                                  Random& random) {
  const auto fit = [&](const Grid& grid) { return iou({0, 0, box.width, box.height}, grid.first); };
  float best_fit = 0;
  for (const Grid& grid : grids) best_fit = std::max(best_fit, fit(grid));
  std::vector<const Grid*> suitable;
  for (const Grid& grid : grids) {
    if (fit(grid) >= 0.8F * best_fit) suitable.push_back(&grid);
  }

  std::vector<Candidate> windows;
  for (int attempt = 0; attempt < 4 * count && std::ssize(windows) < count && best_fit > 0; ++attempt) {
    const Grid& grid = *suitable[random.index(suitable.size())];
    const auto place = [&](float centre, float side, float step, int limit) {
      const auto shift = static_cast<float>(random.uniform(-0.5, 0.5)) * step;
      return std::max(std::min(centre - side / 2 + shift, static_cast<float>(limit) - side), 0.0F);
    };
    const Box window{place(box.x + box.width / 2, grid.first.width, grid.step.width, picture.width),
                     place(box.y + box.height / 2, grid.first.height, grid.step.height, picture.height),
                     grid.first.width, grid.first.height};
    if (iou(window, box) >= 0.5F) windows.push_back({window});
  }
  return windows;
}

std::vector<Candidate> jittered(const Box& box, float spread, cv::Size picture, int count, Random& random) {
  const auto shaken = [&](float edge, float side, int limit) {
    return std::clamp(edge + side * static_cast<float>(random.normal(0, spread)), 0.0F,
                      static_cast<float>(limit));
  };
  std::vector<Candidate> windows;
  for (int attempt = 0; attempt < 4 * count && std::ssize(windows) < count; ++attempt) {
    const float left = shaken(box.x, box.width, picture.width);
    const float top = shaken(box.y, box.height, picture.height);
    const Box window{left, top, shaken(box.right(), box.width, picture.width) - left,
                     shaken(box.bottom(), box.height, picture.height) - top};
    if (iou(window, box) > kMiss) windows.push_back({window});
  }
  return windows;
}

int about(double mean, Random& random) { return static_cast<int>(mean + random.uniform()); }

ExampleTable table_for(const Samples& samples, std::optional<int> member, std::size_t width) {
  const auto is_wanted = [&](const Batch& batch) {
    return batch.finder ? batch.finder == member : batch.fold != member;
  };
  ExampleTable table;
  for (const Batch& batch : samples) {
    if (is_wanted(batch)) std::ranges::copy(batch.examples, std::back_inserter(table.examples));
  }
  table.features = learn::ByteTable(table.examples.size(), width);

  // Rows are transposed far faster in whole blocks than a lesson's few at a time.
  std::vector<std::uint8_t> pending;
  std::size_t done = 0;
  const auto flush = [&](std::size_t count) {
    table.features.set(done, 0, width, std::span(pending).first(count * width));
    pending.erase(pending.begin(), pending.begin() + count * width);
    done += count;
  };
  for (const Batch& batch : samples) {
    if (!is_wanted(batch)) continue;
    pending.insert(pending.end(), batch.rows.begin(), batch.rows.end());
    const std::size_t blocks = pending.size() / width / learn::kRowBlock;
    if (blocks > 0) flush(blocks * learn::kRowBlock);
  }
  flush(pending.size() / width);
  return table;
}

}  // namespace roomlab::detect
