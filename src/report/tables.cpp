#include "roomlab/report/tables.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <sstream>

#include "report/cells.hpp"

namespace roomlab::report {
namespace {

using Replacements = std::map<char, std::string_view>;

/// Control characters, which could steer a terminal or break a row, become spaces.
std::string replace(std::string_view text, const Replacements& replacements) {
  std::string result;
  for (const char letter : text) {
    const auto found = replacements.find(letter);
    if (found != replacements.end()) {
      result += found->second;
    } else {
      result += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    }
  }
  return result;
}

std::string escape_terminal(std::string_view text) { return replace(text, {}); }

std::string escape_latex(std::string_view text) {
  static const Replacements replacements{{'\\', "\\textbackslash{}"},
                                         {'~', "\\textasciitilde{}"},
                                         {'^', "\\textasciicircum{}"},
                                         {'<', "\\textless{}"},
                                         {'>', "\\textgreater{}"},
                                         {'|', "\\textbar{}"},
                                         {'&', "\\&"},
                                         {'%', "\\%"},
                                         {'$', "\\$"},
                                         {'#', "\\#"},
                                         {'_', "\\_"},
                                         {'{', "\\{"},
                                         {'}', "\\}"},
                                         {'[', "{[}"},
                                         {'*', "{*}"}};
  return replace(text, replacements);
}

/// As text, "±" would come from a bitmap font, which publishers refuse, and a minus would be a hyphen.
std::string latex_number(std::string_view text) {
  if (text == "-") return "--";
  std::string math(text);
  for (std::size_t at = 0; (at = math.find("e-")) != std::string::npos;)
    math.replace(at, 4, fmt::format("\\cdot 10^{{{}}}", std::stoi(math.substr(at + 1, 3))));
  if (const std::size_t at = math.find(" ± "); at != std::string::npos)
    math.replace(at + 1, std::strlen("±"), "\\pm");
  if (const std::size_t at = math.find(" ["); at != std::string::npos) math.insert(at, "\\");
  return "$" + math + "$";
}

/// Pads every cell to the width of its column.
Lines aligned(Lines lines, const Table& table) {
  const auto width_of = [](const std::string& text) -> std::size_t {
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
  };
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    std::size_t width = 0;
    for (const auto& line : lines) width = std::max(width, width_of(line[column]));
    const bool right = is_numeric(table, column);
    for (auto& line : lines)
      line[column].insert(right ? 0 : line[column].size(), width - width_of(line[column]), ' ');
  }
  return lines;
}

std::string wrapped(const std::string& text) {
  constexpr std::size_t kWidestLine = 100;
  std::string result;
  std::string line;
  std::istringstream words(text);
  for (std::string word; words >> word; line += (line.empty() ? "" : " ") + word) {
    if (line.size() + word.size() >= kWidestLine) result += std::exchange(line, "") + "\n";
  }
  return line.empty() ? result : result + line + "\n";
}

}  // namespace

std::string escape_markup(std::string_view text) {
  static const Replacements replacements{
      {'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&#39;"}};
  return replace(text, replacements);
}

std::string escape_markdown(std::string_view text) {
  static const Replacements replacements{{'\\', "\\\\"}, {'|', "\\|"}, {'*', "\\*"}, {'_', "\\_"},
                                         {'`', "\\`"},   {'[', "\\["}, {'$', "\\$"}, {'<', "&lt;"},
                                         {'&', "&amp;"}, {'~', "\\~"}};
  return replace(text, replacements);
}

std::string to_terminal(const Table& table, const Origins& origins) {
  std::string text = wrapped(escape_terminal(table.title));
  for (const auto& cells : aligned(lines_of(table, escape_terminal, escape_terminal), table)) {
    const std::string line = fmt::format("  {}", fmt::join(cells, "  "));
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text + wrapped(escape_terminal(full_note(table.note, origins)));
}

std::string to_markdown(const Table& table, const Origins& origins) {
  Lines lines = lines_of(table, escape_markdown, escape_terminal);
  std::vector<std::string>& rule = *lines.emplace(lines.begin() + 1);
  for (std::size_t column = 0; column < table.header.size(); ++column)
    rule.emplace_back(is_numeric(table, column) ? "--:" : "---");

  std::string text = table.title.empty() ? "" : fmt::format("**{}**\n\n", escape_markdown(table.title));
  for (const auto& cells : lines) text += fmt::format("| {} |\n", fmt::join(cells, " | "));
  const std::string note = full_note(table.note, origins);
  return note.empty() ? text : fmt::format("{}\n{}\n", text, escape_markdown(note));
}

std::string to_latex(const Table& table, const Origins& origins, const std::string& label) {
  std::string columns;
  for (std::size_t column = 0; column < table.header.size(); ++column)
    columns += is_numeric(table, column) ? 'r' : 'l';
  const std::string stop =
      table.title.empty() || table.title.ends_with('.') || table.title.ends_with('?') ? "" : ".";
  std::string text =
      fmt::format(R"(% Needs \usepackage{{booktabs,graphicx}}. It shrinks if it is wider than the column.
\begin{{table}}
\centering
\caption{{{}}}
\label{{tab:{}}}
\smallskip
\resizebox{{\ifdim\width>\linewidth\linewidth\else\width\fi}}{{!}}{{%
\begin{{tabular}}{{{}}}
\toprule
)",
                  escape_latex(table.title + stop + " " + full_note(table.note, origins)), label, columns);
  const Lines lines = aligned(lines_of(table, escape_latex, latex_number), table);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    text += fmt::format("{} \\\\\n{}", fmt::join(lines[i], " & "), i == 0 ? "\\midrule\n" : "");
  }
  return text + "\\bottomrule\n\\end{tabular}}\n\\end{table}\n";
}

}  // namespace roomlab::report
