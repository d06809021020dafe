#pragma once

#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "roomlab/engine/ledger.hpp"

namespace roomlab::cli {

/// "0.42 s", "3 min 05 s" or "1 h 20 min".
std::string format_duration(double seconds);

/// Shows a run's course on standard error: a line for each stage that starts or ends and, on a
/// terminal, a status line with the time that remains.
class ProgressDisplay : public engine::Observer {
 public:
  /// `earlier` says how long each stage took the last time.
  ProgressDisplay(const engine::Plan& plan, const std::map<std::string, engine::StageRecord>& earlier);
  ~ProgressDisplay() override;

  void started(std::size_t task) override;
  void advanced(std::size_t task, double done) override;
  void finished(std::size_t task, const engine::Outcome& outcome) override;

 private:
  using Clock = std::chrono::steady_clock;
  struct Running {
    Clock::time_point start = Clock::now();
    double done = 0;
  };

  void print_line(const std::string& line) const;
  void print_status() const;
  std::optional<double> seconds_left() const;

  const engine::Plan& plan_;
  const bool on_terminal_;
  std::map<std::size_t, double> expected_;  ///< Seconds, of unfinished tasks that ran before.
  std::map<std::size_t, Running> running_;
  std::size_t finished_ = 0;
  std::size_t computed_ = 0;
  double seconds_computed_ = 0;
  std::mutex mutex_;
  std::jthread ticker_;
};

}  // namespace roomlab::cli
