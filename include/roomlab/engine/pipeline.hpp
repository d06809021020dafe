#pragma once

#include <memory>
#include <string>
#include <vector>

#include "roomlab/engine/document.hpp"
#include "roomlab/engine/environment.hpp"
#include "roomlab/engine/stage.hpp"

namespace roomlab::engine {

/// A graph of stages with parameters, as a file describes it.
struct Pipeline {
  struct Step {
    std::string name{};
    Place place{};
    const StageType* type = nullptr;           ///< Either this,
    std::shared_ptr<const Pipeline> nested{};  ///< or this.
    std::string report_as{};
    std::vector<Setting> settings{};
  };

  std::vector<std::string> needs{};  ///< Parameters with no default.
  std::vector<Setting> defaults{};
  std::vector<Step> steps{};
};

/// One stage of a pipeline whose parameters and nested pipelines have been filled in.
struct Instance {
  std::string name{};  ///< "outer.inner" inside a nested pipeline.
  std::string report_as{};
  Place place{};
  const StageType* type = nullptr;
  std::vector<Setting> settings{};  ///< Options and inputs, one setting each.
};

/// The pipeline that an experiment names, extended by the experiment's own stages.
Pipeline read_pipeline(const Node& experiment, const Environment& environment);

/// Applies the overrides, each to a parameter or to "stage.option". `place` is blamed for a
/// parameter that is needed and not given.
std::vector<Instance> expand(const Pipeline& pipeline, const std::vector<Setting>& overrides,
                             const Place& place);

}  // namespace roomlab::engine
