#include "roomlab/engine/job.hpp"

#include "cli/folders.hpp"
#include "roomlab/core/model_file.hpp"

namespace roomlab::cli {
namespace {

class JobCommand : public Command {
 public:
  void describe(Flags flags) override {
    folders_.describe_data(flags);
    folders_.describe_cache(flags);
    flags("jobs,j", boost::program_options::value(&threads_)->value_name("N"), "Threads (all cores).");
  }

  int run(const std::vector<std::string>& operands) override {
    const auto job = load_model<engine::Job>(operands[0]);
    const engine::Environment environment = folders_.environment();
    engine::Cache cache(environment.cache);
    std::filesystem::current_path(job.folder);
    with_threads(threads_, [&] { engine::run_job(job, environment, cache); });
    return kDone;
  }

 private:
  Folders folders_;
  int threads_ = 0;
};

const CommandRegistration<JobCommand> kJobCommand(
    {"job", "FILE", "Computes one stage from a job file, as a cluster's node does.",
     "roomlab job results/cache/jobs/RUN/1/0.job"});

}  // namespace
}  // namespace roomlab::cli
