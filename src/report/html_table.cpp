#include "report/cells.hpp"
#include "roomlab/report/tables.hpp"

namespace roomlab::report {
namespace {

/// The measure by which a heat map's cell is shaded, if it has one.
const double* share_in(const Table& table, std::size_t row, std::size_t column) {
  if (table.style != Table::Style::heat_map || row >= table.rows.size() || column >= table.rows[row].size())
    return nullptr;
  const auto* share = std::get_if<double>(&table.rows[row][column]);
  return share && *share >= 0 && *share <= 1 ? share : nullptr;
}

std::string cell_html(const std::string& text, bool is_number, const double* share) {
  constexpr std::size_t kLongText = 28;  // It may break anywhere, so that it does not widen its table.
  if (!is_number)
    return text.size() > kLongText ? "<td><span>" + text + "</span></td>" : "<td>" + text + "</td>";
  if (!share) return fmt::format(R"(<td class="number">{}</td>)", text);
  if (*share == 0) return fmt::format(R"(<td class="number nil">{}</td>)", text);
  return fmt::format(R"html(<td class="number" style="background:rgba(0,90,160,{:.2f}){}">{}</td>)html",
                     *share, *share > 0.65 ? ";color:#fff" : "", text);
}

}  // namespace

std::string to_html(const Table& table, const Origins& origins) {
  const Lines lines = lines_of(table, escape_markup, escape_markup);
  std::string html = fmt::format(R"(<figure><h3>{}</h3><div class="scroll"><table{}>)"
                                 "\n<tr>",
                                 escape_markup(table.title),
                                 table.style == Table::Style::heat_map ? R"( class="heat")" : "");
  std::vector<bool> numeric;
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    numeric.push_back(is_numeric(table, column));
    // Headings of shaded columns stand upright, which keeps a confusion matrix narrow and its cells even.
    const std::string& name = lines[0][column];
    html += fmt::format("<th{}>{}</th>", numeric.back() ? R"( class="number")" : "",
                        share_in(table, 0, column) ? "<span>" + name + "</span>" : name);
  }
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    html += "</tr>\n<tr>";
    for (std::size_t column = 0; column < table.header.size(); ++column)
      html += cell_html(lines[row + 1][column], numeric[column], share_in(table, row, column));
  }
  return html + fmt::format("</tr></table></div><figcaption>{}</figcaption></figure>\n",
                            escape_markup(full_note(table.note, origins)));
}

}  // namespace roomlab::report
