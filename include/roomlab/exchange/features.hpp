#pragma once

#include <filesystem>

#include "roomlab/core/dataset.hpp"
#include "roomlab/core/score_table.hpp"

namespace roomlab::exchange {

/// A row for each of the frames, from a CSV file with a column "id" or from a two-dimensional .npy
/// array whose rows are in the frames' order. Throws InputError if a row is missing or not finite.
ScoreTable read_features(const std::filesystem::path& file, const Dataset& frames);

void write_features_csv(const std::filesystem::path& file, const ScoreTable& table);

/// The rows have no ids, and the columns are numbered.
ScoreTable read_npy(const std::filesystem::path& file);
void write_npy(const std::filesystem::path& file, const ScoreTable& table);

}  // namespace roomlab::exchange
