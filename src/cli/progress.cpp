#include "cli/progress.hpp"

#include <fmt/ranges.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>

namespace roomlab::cli {
namespace {

constexpr auto kClearLine = "\r\033[K";

}  // namespace

std::string format_duration(double seconds) {
  const auto whole = static_cast<int>(seconds);
  if (seconds < 60) return fmt::format("{:.{}f} s", seconds, seconds < 10 ? 2 : 0);
  if (seconds < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

ProgressDisplay::ProgressDisplay(const engine::Plan& plan,
                                 const std::map<std::string, engine::StageRecord>& earlier)
    : plan_(plan), on_terminal_(isatty(STDERR_FILENO) != 0) {
  for (std::size_t task = 0; task < plan.tasks.size(); ++task) {
    const auto before = earlier.find(plan.tasks[task].label);
    if (before != earlier.end()) expected_[task] = before->second.seconds;
  }
  if (!on_terminal_) return;
  ticker_ = std::jthread([this](const std::stop_token& stop) {
    std::condition_variable_any sleep;
    std::unique_lock lock(mutex_);
    while (!sleep.wait_for(lock, stop, std::chrono::milliseconds(250), [&] { return stop.stop_requested(); }))
      print_status();
  });
}

ProgressDisplay::~ProgressDisplay() {
  ticker_ = {};
  if (on_terminal_) std::cerr << kClearLine;
}

void ProgressDisplay::started(std::size_t task) {
  const std::scoped_lock lock(mutex_);
  running_[task];
  if (!on_terminal_) print_line("started   " + plan_.tasks[task].label);
}

void ProgressDisplay::advanced(std::size_t task, double done) {
  const std::scoped_lock lock(mutex_);
  running_[task].done = done;
}

void ProgressDisplay::finished(std::size_t task, const engine::Outcome& outcome) {
  using Status = engine::Outcome::Status;
  const std::scoped_lock lock(mutex_);
  running_.erase(task);
  expected_.erase(task);
  ++finished_;
  const std::string& label = plan_.tasks[task].label;
  if (outcome.status == Status::computed) {
    ++computed_;
    seconds_computed_ += outcome.entry->seconds;
    print_line(fmt::format("computed  {} in {} ({} of {})", label, format_duration(outcome.entry->seconds),
                           finished_, plan_.tasks.size()));
  } else if (!outcome.error.empty()) {
    print_line(fmt::format("FAILED    {}: {}", label, outcome.error));
  }
}

void ProgressDisplay::print_line(const std::string& line) const {
  std::cerr << (on_terminal_ ? kClearLine : "") + line + "\n";
}

/// A running stage is judged by its own progress. Others take what they took last time or, failing
/// that, the mean so far.
std::optional<double> ProgressDisplay::seconds_left() const {
  double seconds = 0;
  std::size_t unknown = plan_.tasks.size() - finished_;
  for (const auto& [task, running] : running_) {
    const double spent = std::chrono::duration<double>(Clock::now() - running.start).count();
    if (running.done < 0.02 && !expected_.contains(task)) continue;
    seconds += std::max(0.0, (running.done < 0.02 ? expected_.at(task) : spent / running.done) - spent);
    --unknown;
  }
  for (const auto& [task, expected] : expected_) {
    if (running_.contains(task)) continue;
    seconds += expected;
    --unknown;
  }
  if (unknown == 0) return seconds;
  if (computed_ == 0) return std::nullopt;
  return seconds + unknown * seconds_computed_ / computed_;
}

void ProgressDisplay::print_status() const {
  std::vector<std::string> stages;
  stages.reserve(running_.size());
  for (const auto& [task, running] : running_) {
    stages.push_back(plan_.tasks[task].label +
                     (running.done > 0 ? fmt::format(" {:.0f}%", 100 * running.done) : ""));
  }
  const std::optional<double> left = seconds_left();
  const std::string status =
      fmt::format("[{}/{}{}] {}", finished_, plan_.tasks.size(),
                  left ? ", about " + format_duration(*left) + " left" : "", fmt::join(stages, ", "));
  winsize window{};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
  std::cerr << kClearLine + status.substr(0, window.ws_col > 0 ? window.ws_col - 1 : 79);
}

}  // namespace roomlab::cli
