#pragma once

#include <string>

#include "roomlab/engine/summary.hpp"
#include "support/support.hpp"

namespace roomlab::engine {

/// Runs experiments made of the stages in toys.cpp, which pass whole numbers around.
struct ToyLab {
  struct Run {
    Plan plan;
    std::vector<Outcome> outcomes;
    Summary summary;

    double metric(const std::string& name) const { return summary.measures.at(name).mean; }
    /// The labels of the tasks that ended in this way.
    std::vector<std::string> labels(Outcome::Status status = Outcome::Status::computed) const;
  };

  testing::Scratch folder;

  Run run(const std::string& experiment, const std::vector<std::string>& assignments = {},
          bool refresh = false) const;
  /// The message with which the experiment is refused, from the file's name on.
  std::string refusal(const std::string& experiment, const std::vector<std::string>& assignments = {}) const;
};

}  // namespace roomlab::engine
