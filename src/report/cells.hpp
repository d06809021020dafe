#pragma once

#include "roomlab/report/tables.hpp"

namespace roomlab::report {

/// A cell as people read it. An estimate is "0.61 ± 0.02", or "0.61 [0.55, 0.66]" if it is lopsided.
std::string cell_text(const Cell& cell);

/// Columns without text are aligned to the right.
bool is_numeric(const Table& table, std::size_t column);

/// The note, and a sentence on where the data came from.
std::string full_note(const std::string& note, const Origins& origins);

}  // namespace roomlab::report
