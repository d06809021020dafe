#pragma once

#include <string>

namespace roomlab {

/// Text as a cell of a CSV file, where it stays text.
std::string csv_text(std::string text);

}  // namespace roomlab
