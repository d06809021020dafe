#pragma once

#include <hwy/targets.h>

namespace roomlab::testing {

/// Runs `body` with each instruction set that this processor has and the code was compiled for.
void on_every_vector_target(const auto& body) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    body();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace roomlab::testing
