#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace roomlab::exchange {

/// A JSON object of names and numbers. null stands for a figure that could not be measured.
std::map<std::string, double> read_metrics(const std::filesystem::path& file);

}  // namespace roomlab::exchange
