#pragma once

#include <optional>

#include "roomlab/core/options.hpp"

namespace roomlab::harvest {

/// How patiently to ask. None of this changes what is found.
struct NetworkOptions {
  double timeout = 30;
  int retries = 6;
  double backoff = 1;
  std::optional<double> requests_per_minute{};
  std::optional<int> connections{};

  void describe(OptionList& list);
};

}  // namespace roomlab::harvest
