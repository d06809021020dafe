#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <sstream>
#include <thread>

#include "roomlab/core/files.hpp"
#include "roomlab/core/model_file.hpp"
#include "roomlab/engine/process.hpp"
#include "roomlab/engine/slurm.hpp"

namespace roomlab::engine {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr std::size_t kLargestArray = 1000;  // Slurm's default limit.
constexpr auto kNetworkDiskDelay = 60s;      // How long a node's files may take to show here.
constexpr auto kLongestOutage = 10min;       // Of the controller, before we give up on it.
constexpr auto kJobScript = R"(#!/bin/sh
exec "$1" job "$SLURM_ARRAY_TASK_ID.job" --data "$2" --cache "$3" -j "${SLURM_CPUS_PER_TASK:-1}"
)";

volatile std::sig_atomic_t interrupted = 0;

/// While it lives, SIGINT and SIGTERM only set `interrupted`. The same signal again ends the process.
class InterruptGuard {
 public:
  InterruptGuard() {
    struct sigaction action{};
    action.sa_handler = [](int) { interrupted = 1; };
    action.sa_flags = SA_RESETHAND;
    for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
  }
  ~InterruptGuard() {
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
  }
};

bool has_ended(const std::string& state) {
  static const std::set<std::string> ends{"BOOT_FAIL", "CANCELLED",     "COMPLETED", "DEADLINE", "FAILED",
                                          "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT"};
  return ends.contains(state);
}

class SlurmExecutor {
 public:
  SlurmExecutor(const Experiment& experiment, Schedule& schedule, const Environment& environment,
                Cache& cache, fs::path program)
      : schedule_(schedule),
        environment_(environment),
        cache_(cache),
        program_(std::move(program)),
        options_(sbatch_options(experiment, schedule.plan())),
        name_(fmt::format("roomlab-{}-{}-{}", host_name(), getpid(), std::time(nullptr))),
        folder_(cache.root() / "jobs" / name_),
        ready_(schedule.first()) {
    write_file(folder_ / "job.sh", kJobScript);
  }

  void run() {
    auto pause = 100ms;
    while (!ready_.empty() || !submitted_.empty()) {
      if (!ready_.empty()) pause = 100ms;
      submit_ready();
      if (submitted_.empty()) continue;
      for (auto slept = 0ms; slept < pause && interrupted == 0; slept += 100ms)
        std::this_thread::sleep_for(100ms);
      if (interrupted != 0) throw Error("interrupted; the jobs are cancelled, and the same command resumes");
      pause = std::min(pause + pause / 4, 10'000ms);
      collect_ended();
    }
  }

  void cancel() const { run_program({"scancel", "--name=" + name_}, folder_, folder_ / "reply"); }

 private:
  struct Submitted {
    std::size_t task;
    std::string key;
    fs::path log;
    std::optional<Clock::time_point> ended{};
  };

  std::string ask(const std::vector<std::string>& command, const fs::path& folder) const {
    const fs::path reply = folder_ / "reply";
    if (run_program(command, folder, reply) != 0) throw Error("{} failed{}", command[0], end_of_log(reply));
    return read_file(reply);
  }

  void release(std::size_t task) { std::ranges::copy(schedule_.release(task), std::back_inserter(ready_)); }

  void submit_ready() {
    std::map<std::vector<std::string>, std::vector<std::pair<std::size_t, Job>>> by_options;
    while (!ready_.empty()) {
      for (const std::size_t task : std::exchange(ready_, {})) {
        if (schedule_.plan().tasks[task].nature == Nature::source) {
          run_here(schedule_, task, environment_, cache_);
        } else if (std::optional<Job> job = schedule_.start(task)) {
          by_options[options_[task]].emplace_back(task, *std::move(job));
          continue;
        }
        release(task);
      }
    }
    for (const auto& [options, jobs] : by_options) {
      for (std::size_t first = 0; first < jobs.size(); first += kLargestArray) {
        submit_array(options, std::span(jobs).subspan(first, std::min(kLargestArray, jobs.size() - first)));
      }
    }
  }

  void submit_array(const std::vector<std::string>& options,
                    std::span<const std::pair<std::size_t, Job>> jobs) {
    const fs::path folder = folder_ / fmt::to_string(++arrays_);
    for (std::size_t i = 0; i < jobs.size(); ++i)
      save_model(folder / fmt::format("{}.job", i), jobs[i].second);

    std::vector<std::string> command{
        "sbatch",          "--parsable",          "--no-requeue",
        "--output=%a.log", "--job-name=" + name_, fmt::format("--array=0-{}", jobs.size() - 1)};
    command.insert(command.end(), options.begin(), options.end());
    command.insert(command.end(), {folder_ / "job.sh", program_, environment_.data, cache_.root()});
    std::string array;
    // Warnings may come first, and the cluster's name may follow the number.
    for (std::istringstream reply(ask(command, folder)); reply >> array;)
      array = array.substr(0, array.find(';'));
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      const auto& [task, job] = jobs[i];
      submitted_[fmt::format("{}_{}", array, i)] = {task, key_of(job.ingredients),
                                                    folder / fmt::format("{}.log", i)};
      schedule_.observer().started(task);
    }
  }

  /// By job, or nothing while the controller does not answer.
  std::optional<std::map<std::string, std::string>> query_states() {
    try {
      std::istringstream reply(ask(
          {"squeue", "--noheader", "--all", "--array", "--states=all", "--name=" + name_, "--format=%i %T"},
          folder_));
      std::map<std::string, std::string> states;
      for (std::string job, state; reply >> job >> state;) states[job] = state;
      last_answer_ = Clock::now();
      return states;
    } catch (const Error&) {
      if (Clock::now() - last_answer_ > kLongestOutage) throw;
      return std::nullopt;
    }
  }

  void collect_ended() {
    const auto states = query_states();
    if (!states) return;
    for (auto next = submitted_.begin(); next != submitted_.end();) {
      const auto state = states->find(next->first);
      const bool is_over = settle(next->first, state == states->end() ? "" : state->second, next->second);
      if (is_over) release(next->second.task);
      next = is_over ? submitted_.erase(next) : std::next(next);
    }
  }

  /// Slurm forgets jobs that ended a while ago, and those cancelled while they waited: their state is empty.
  bool settle(const std::string& id, const std::string& state, Submitted& job) {
    if (!state.empty() && !has_ended(state)) return false;
    if (std::optional<Entry> entry = cache_.find(job.key, Nature::pure)) {
      schedule_.succeed(job.task, *std::move(entry));
      return true;
    }
    if (!job.ended) job.ended = Clock::now();
    if (state == "COMPLETED" && Clock::now() - *job.ended < kNetworkDiskDelay) return false;
    const std::string end = state == "COMPLETED"
                                ? "left no result; do the nodes share the cache folder?"
                                : "ended as " + (state.empty() ? "CANCELLED or lost" : state);
    schedule_.fail(job.task, Error("Slurm job {} {} ({}){}", id, end, job.log.string(), end_of_log(job.log)));
    return true;
  }

  Schedule& schedule_;
  const Environment& environment_;
  Cache& cache_;
  fs::path program_;
  std::vector<std::vector<std::string>> options_;
  std::string name_;
  fs::path folder_;
  Schedule::Tasks ready_;
  std::map<std::string, Submitted> submitted_;
  Clock::time_point last_answer_ = Clock::now();
  int arrays_ = 0;
};

}  // namespace

void run_on_slurm(const Experiment& experiment, Schedule& schedule, const Environment& environment,
                  Cache& cache, const fs::path& program) {
  SlurmExecutor executor(experiment, schedule, environment, cache, program);
  const InterruptGuard guard;
  try {
    executor.run();
  } catch (...) {
    executor.cancel();
    throw;
  }
}

}  // namespace roomlab::engine
