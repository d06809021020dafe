#include "stages/search/speedup_report.hpp"

#include "roomlab/core/labels.hpp"
#include "roomlab/evaluate/classification.hpp"

namespace roomlab::stages {
namespace {

double mean_time(const std::vector<TimedFrame>& frames, double TimedFrame::* part) {
  double total = 0;
  for (const TimedFrame& frame : frames) total += frame.*part;
  return total / static_cast<double>(frames.size());
}

double speed_up(const std::vector<TimedFrame>& frames) {
  const double start = mean_time(frames, &TimedFrame::start);
  return (start + mean_time(frames, &TimedFrame::full)) / (start + mean_time(frames, &TimedFrame::adaptive));
}

std::vector<TimedFrame> frames_where(std::vector<TimedFrame> frames, const auto& keep) {
  std::erase_if(frames, std::not_fn(keep));
  return frames;
}

double accuracy_of(const std::vector<TimedFrame>& frames, int TimedFrame::* answer, int scenes) {
  evaluate::Confusion confusion(scenes);
  for (const TimedFrame& frame : frames) confusion.add(frame.truth, frame.*answer);
  return confusion.mean_class_accuracy();
}

}  // namespace

void report_speedup(const std::vector<TimedFrame>& all, const scene::Inference& names, Findings& findings) {
  const auto objects = static_cast<double>(names.objects().size());
  const auto is_seen = [](const TimedFrame& frame) { return frame.seen; };
  Table table{.name = "speedup",
              .title = "Speed-up from adaptive search",
              .note =
                  "Processor time on one thread, from decoded frame to posterior. Both arms share channels "
                  "among their detectors, and start from the same belief.",
              .header = {"frames", "count", "detectors run", "ms, all", "ms, adaptive", "speed-up",
                         "if something is found"}};
  const auto add_row = [&](const std::string& name, const std::vector<TimedFrame>& frames) {
    const double start = mean_time(frames, &TimedFrame::start);
    const double when_seen = speed_up(frames_where(frames, is_seen));
    table.rows.push_back({name, std::ssize(frames), mean_time(frames, &TimedFrame::detectors),
                          start + mean_time(frames, &TimedFrame::full),
                          start + mean_time(frames, &TimedFrame::adaptive), speed_up(frames), when_seen});
    return when_seen;
  };
  const int scenes = static_cast<int>(names.scenes().size());
  for (int c = 0; c < scenes; ++c) {
    const auto of_scene = frames_where(all, [c](const TimedFrame& frame) { return frame.truth == c; });
    findings.metrics["found." + label_key(names.scenes()[c])] = add_row(names.scenes()[c], of_scene);
  }
  const std::vector<TimedFrame> empty = frames_where(all, std::not_fn(is_seen));
  add_row("nothing detected", empty);
  findings.metrics["found"] = add_row("all", all);
  findings.tables = {table};

  const double full_time = mean_time(all, &TimedFrame::start) + mean_time(all, &TimedFrame::full);
  const double full_accuracy = accuracy_of(all, &TimedFrame::full_answer, scenes);
  const double accuracy = accuracy_of(all, &TimedFrame::adaptive_answer, scenes);
  findings.metrics.insert(
      {{"detectors", objects / mean_time(all, &TimedFrame::detectors)},
       {"time", speed_up(all)},
       {"nothing_found", speed_up(empty)},
       {"worst_case", full_time / (full_time + mean_time(all, &TimedFrame::longest_planning))},
       {"planning_ms", mean_time(all, &TimedFrame::planning)},
       {"full_accuracy", full_accuracy},
       {"accuracy", accuracy},
       {"loss", full_accuracy - accuracy}});
}

}  // namespace roomlab::stages
