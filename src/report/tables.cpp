#include "roomlab/report/tables.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

#include "report/cells.hpp"

namespace roomlab::report {
namespace {

using Lines = std::vector<std::vector<std::string>>;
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

std::string escape_markdown(std::string_view text) {
  static const Replacements replacements{{'\\', "\\\\"}, {'|', "\\|"}, {'*', "\\*"}, {'_', "\\_"},
                                         {'`', "\\`"},   {'[', "\\["}, {'$', "\\$"}, {'<', "&lt;"},
                                         {'&', "&amp;"}, {'~', "\\~"}};
  return replace(text, replacements);
}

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

/// The header and then the rows.
Lines lines_of(const Table& table, std::string (*escape)(std::string_view)) {
  const bool even_ranges = has_even_ranges(table);
  Lines lines(1);
  for (const std::string& name : table.header) lines[0].push_back(escape(name));
  for (const std::vector<Cell>& row : table.rows) {
    lines.emplace_back();
    for (const Cell& cell : row) lines.back().push_back(escape(cell_text(cell, even_ranges)));
    lines.back().resize(table.header.size());
  }
  return lines;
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

std::string to_terminal(const Table& table, const Origins& origins) {
  std::string text = wrapped(escape_terminal(table.title));
  for (const auto& cells : aligned(lines_of(table, escape_terminal), table)) {
    const std::string line = fmt::format("  {}", fmt::join(cells, "  "));
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text + wrapped(escape_terminal(full_note(table.note, origins)));
}

std::string to_markdown(const Table& table, const Origins& origins) {
  Lines lines = lines_of(table, escape_markdown);
  std::vector<std::string>& rule = *lines.emplace(lines.begin() + 1);
  for (std::size_t column = 0; column < table.header.size(); ++column)
    rule.emplace_back(is_numeric(table, column) ? "--:" : "---");

  std::string text = table.title.empty() ? "" : fmt::format("**{}**\n\n", escape_markdown(table.title));
  for (const auto& cells : lines) text += fmt::format("| {} |\n", fmt::join(cells, " | "));
  const std::string note = full_note(table.note, origins);
  return note.empty() ? text : fmt::format("{}\n{}\n", text, escape_markdown(note));
}

std::string to_latex(const Table& table, const Origins& origins) {
  std::string columns;
  for (std::size_t column = 0; column < table.header.size(); ++column)
    columns += is_numeric(table, column) ? 'r' : 'l';
  const std::string stop =
      table.title.empty() || table.title.ends_with('.') || table.title.ends_with('?') ? "" : ".";
  std::string text =
      fmt::format("\\begin{{table}}\n\\centering\n\\caption{{{}}}\n\\begin{{tabular}}{{{}}}\n\\toprule\n",
                  escape_latex(table.title + stop + " " + full_note(table.note, origins)), columns);
  const Lines lines = aligned(lines_of(table, escape_latex), table);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    text += fmt::format("{} \\\\\n{}", fmt::join(lines[i], " & "), i == 0 ? "\\midrule\n" : "");
  }
  return text + "\\bottomrule\n\\end{tabular}\n\\end{table}\n";
}

std::string to_html(const Table& table, const Origins& origins) {
  const Lines lines = lines_of(table, escape_markup);
  std::vector<std::string_view> alignment;
  alignment.reserve(table.header.size());
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    alignment.emplace_back(is_numeric(table, column) ? " class=\"number\"" : "");
  }
  const auto shading = [&](std::size_t row, std::size_t column) -> std::string {
    const auto* share =
        column < table.rows[row].size() ? std::get_if<double>(&table.rows[row][column]) : nullptr;
    if (table.style != Table::Style::heat_map || !share || !(*share >= 0 && *share <= 1)) return "";
    return fmt::format(" style=\"background:rgba(0,90,160,{:.2f}){}\"", *share,
                       *share > 0.55 ? ";color:#fff" : "");
  };

  std::string html =
      fmt::format("<figure><h3>{}</h3><div class=\"scroll\"><table>\n<tr>", escape_markup(table.title));
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    html += fmt::format("<th{}>{}</th>", alignment[column], lines[0][column]);
  }
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    html += "</tr>\n<tr>";
    for (std::size_t column = 0; column < table.header.size(); ++column) {
      html += fmt::format("<td{}{}>{}</td>", alignment[column], shading(row, column), lines[row + 1][column]);
    }
  }
  return html + fmt::format("</tr></table></div><figcaption>{}</figcaption></figure>\n",
                            escape_markup(full_note(table.note, origins)));
}

}  // namespace roomlab::report
