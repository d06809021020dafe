#pragma once

#include <doctest/doctest.h>

#include <chrono>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "roomlab/core/files.hpp"
#include "support/support.hpp"

namespace roomlab::testing {

/// A user's folder, in which the real program runs with a cache of its own.
struct Lab {
  Scratch folder;

  std::vector<std::string> command(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), program());
    arguments.insert(arguments.end(), {"--cache", folder / "cache"});
    return arguments;
  }
  Exit roomlab(const std::vector<std::string>& arguments) const {
    return Child(command(arguments), folder.path()).wait();
  }
  std::string read(const std::filesystem::path& name) const { return read_file(folder / name); }
  bool has(const std::filesystem::path& name) const { return std::filesystem::exists(folder / name); }
};

inline bool mentions(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

/// Waits for something that another process will do. The limit only ends a test that would hang.
inline void wait_until(const std::function<bool()>& condition) {
  for (int attempt = 0; attempt < 6000; ++attempt) {
    if (condition()) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  FAIL("it never happened");
}

}  // namespace roomlab::testing
