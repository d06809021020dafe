#pragma once

#include "roomlab/engine/schedule.hpp"

namespace roomlab::engine {

/// For each task, the options of sbatch that the experiment's [resources] ask for. Throws InputError
/// for an unknown stage or resource.
std::vector<std::vector<std::string>> sbatch_options(const Experiment& experiment, const Plan& plan);

/// Runs the tasks as Slurm jobs, each a call of `program job FILE`. Tasks that are ready together and
/// need the same resources go as one array. The cache must be on a disk that the nodes share.
/// Sources run here, where the network is. On SIGINT or SIGTERM it cancels its jobs and throws.
void run_on_slurm(const Experiment& experiment, Schedule& schedule, const Environment& environment,
                  Cache& cache, const std::filesystem::path& program);

}  // namespace roomlab::engine
