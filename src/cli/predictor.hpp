#pragma once

#include "cli/command.hpp"

namespace roomlab::cli {

/// Adds `roomlab predict` for one kind of model file. The command has flags of its own, and its
/// first operand is the model.
template <class C>
struct PredictorRegistration {
  PredictorRegistration(std::string model_kind, std::string operands, std::string summary,
                        std::string example) {
    commands().push_back({{"predict", std::move(operands), std::move(summary), std::move(example)},
                          [] { return std::make_unique<C>(); },
                          std::move(model_kind)});
  }
};

}  // namespace roomlab::cli
