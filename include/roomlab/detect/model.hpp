#pragma once

#include <string>
#include <vector>

namespace roomlab::detect {

/// Trained detectors for some objects.
struct Model {
  static constexpr auto kFileKind = "detectors";
  static constexpr int kFileVersion = 1;

  std::vector<std::string> objects{};

  void serialize(auto& archive) { archive(objects); }
};

}  // namespace roomlab::detect
