#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace roomlab::engine {

/// Runs a program to its end, with no shell, in `folder`. All that it prints goes to `log`. Returns
/// its exit code, or 128 plus the signal that ended it. Throws Error if it cannot be started.
int run_program(const std::vector<std::string>& arguments, const std::filesystem::path& folder,
                const std::filesystem::path& log);

/// Where PATH has a program of this name.
std::optional<std::filesystem::path> find_program(const std::string& name);

/// The end of a log, to close an error message with. It is empty if the log is.
std::string end_of_log(const std::filesystem::path& log);

/// The JSON object of names and numbers that a program wrote. null is a figure it could not measure.
std::map<std::string, double> read_metrics(const std::filesystem::path& file);

}  // namespace roomlab::engine
