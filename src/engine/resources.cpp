#include <algorithm>

#include "roomlab/core/labels.hpp"
#include "roomlab/engine/slurm.hpp"

namespace roomlab::engine {
namespace {

/// Our names for resources, and sbatch's.
const std::map<std::string, std::string> kSbatchFlags{{"account", "--account"},
                                                      {"constraint", "--constraint"},
                                                      {"cpus", "--cpus-per-task"},
                                                      {"gres", "--gres"},
                                                      {"memory", "--mem"},
                                                      {"partition", "--partition"},
                                                      {"qos", "--qos"},
                                                      {"time", "--time"}};

struct Request {
  std::string stages;  ///< A stage's name, or a nested pipeline's, with its dot; empty for all.
  std::string flag;
  std::string value;

  bool covers(const std::string& stage) const { return (stage + ".").starts_with(stages); }
};

Request read_request(const Setting& setting, const std::vector<std::string>& stages) {
  const std::size_t split = setting.key.rfind('.') + 1;
  const std::string resource = setting.key.substr(split);
  if (!kSbatchFlags.contains(resource)) {
    std::vector<std::string> known;
    known.reserve(kSbatchFlags.size());
    for (const auto& [name, flag] : kSbatchFlags) known.push_back(name);
    throw setting.place.error("unknown resource '{}'{}", resource, did_you_mean(resource, known));
  }
  Request request{setting.key.substr(0, split), kSbatchFlags.at(resource), to_label(setting.value)};
  if (std::ranges::none_of(stages, [&](const std::string& stage) { return request.covers(stage); })) {
    const std::string stage = setting.key.substr(0, split - 1);
    throw setting.place.error("unknown stage '{}'{}", stage, did_you_mean(stage, stages));
  }
  return request;
}

}  // namespace

std::vector<std::vector<std::string>> sbatch_options(const Experiment& experiment, const Plan& plan) {
  std::vector<std::string> stages;
  for (const SweepCell::Member& member : plan.cells.front().members) stages.push_back(member.stage);
  std::vector<Request> requests;
  requests.reserve(experiment.resources.size());
  for (const Setting& setting : experiment.resources) requests.push_back(read_request(setting, stages));
  std::ranges::sort(requests, {}, &Request::stages);  // The most specific last, where it wins.

  std::vector<std::vector<std::string>> options;
  for (const Task& task : plan.tasks) {
    std::map<std::string, std::string> flags;
    for (const Request& request : requests) {
      if (request.covers(task.stage)) flags[request.flag] = request.value;
    }
    options.emplace_back();
    for (const auto& [flag, value] : flags) options.back().push_back(fmt::format("{}={}", flag, value));
    if (task.nature == Nature::timed) options.back().emplace_back("--exclusive");
  }
  return options;
}

}  // namespace roomlab::engine
