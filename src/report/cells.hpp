#pragma once

#include "roomlab/report/tables.hpp"

namespace roomlab::report {

/// Whether all the table's estimates lie midway in their ranges.
bool has_even_ranges(const Table& table);

/// A cell as people read it. An estimate is "0.61 ± 0.02" among even ranges, or else "0.61 [0.55, 0.66]".
std::string cell_text(const Cell& cell, bool even_ranges);

/// Columns without text are aligned to the right.
bool is_numeric(const Table& table, std::size_t column);

/// The note, and a sentence on where the data came from.
std::string full_note(const std::string& note, const Origins& origins);

using Lines = std::vector<std::vector<std::string>>;
using Escape = std::string (*)(std::string_view);

/// The header and then the rows, as text in some format.
Lines lines_of(const Table& table, Escape escape_text, Escape escape_number);

}  // namespace roomlab::report
