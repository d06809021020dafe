#include "roomlab/engine/process.hpp"

#include <fcntl.h>
#include <fmt/ranges.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <deque>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "roomlab/core/error.hpp"

namespace roomlab::engine {

int run_program(const std::vector<std::string>& arguments, const std::filesystem::path& folder,
                const std::filesystem::path& log) {
  std::vector<char*> argv(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) argv[i] = const_cast<char*>(arguments[i].c_str());

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  pid_t child = 0;
  const int failure = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0)
    throw Error("{}: cannot be started: {}", arguments[0], std::generic_category().message(failure));

  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) throw Error("{}: was lost: {}", arguments[0], std::generic_category().message(errno));
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

std::optional<std::filesystem::path> find_program(const std::string& name) {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::filesystem::path program = std::filesystem::absolute(std::filesystem::path(folder) / name);
    if (access(program.c_str(), X_OK) == 0 && std::filesystem::is_regular_file(program)) return program;
  }
  return std::nullopt;
}

std::string end_of_log(const std::filesystem::path& log) {
  constexpr std::size_t kLines = 20;
  constexpr std::size_t kWidth = 400;
  std::deque<std::string> lines;
  std::ifstream file(log);
  for (std::string line; std::getline(file, line);) {
    lines.push_back(line.substr(0, kWidth));
    if (lines.size() > kLines) lines.pop_front();
  }
  return lines.empty() ? "" : fmt::format("; its log ends:\n    {}", fmt::join(lines, "\n    "));
}

std::map<std::string, double> read_metrics(const std::filesystem::path& file) {
  const auto object = nlohmann::json::parse(std::ifstream(file), nullptr, false);
  if (!object.is_object()) throw Error("its metrics are not a JSON object; write null for NaN");
  std::map<std::string, double> metrics;
  for (const auto& [name, value] : object.items()) {
    if (!value.is_number() && !value.is_null()) throw Error("its metric '{}' is not a number", name);
    metrics[name] = value.is_null() ? std::nan("") : value.get<double>();
  }
  return metrics;
}

}  // namespace roomlab::engine
