#include "roomlab/core/csv_text.hpp"

#include <charconv>

namespace roomlab {

std::string csv_text(std::string text) {
  // A spreadsheet would run "=1+1" as a formula, quoted or not.
  double number = 0;
  const bool is_number =
      std::from_chars(text.data(), text.data() + text.size(), number).ptr == text.data() + text.size();
  if (!is_number && text.find_first_of("=+-@\t\r") == 0) text.insert(text.begin(), '\'');
  if (text.find_first_of(",;\"\n\r\t") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

}  // namespace roomlab
