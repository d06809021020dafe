#include <cereal/external/base64.hpp>

#include <algorithm>

#include "report/cells.hpp"
#include "roomlab/report/plot.hpp"
#include "roomlab/report/report.hpp"

namespace roomlab::report {
namespace {

constexpr auto kStyle = R"(
html { color: #1c2128; background: #fff; }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 1180px; margin: 0 auto; padding: 16px 20px 60px; }
h1 { font-size: 26px; line-height: 1.25; margin-bottom: 6px; }
h1, h3, p, summary, figcaption, li, .gallery { overflow-wrap: anywhere; }
h3 { font-size: 15px; margin: 0 0 6px; }
p { max-width: 760px; }
body > details { border-top: 1px solid #d5d9de; padding: 10px 0; }
body > details > summary { font-size: 18px; font-weight: 600; }
summary { cursor: pointer; }
figure { margin: 14px 0; }
figcaption { color: #57606a; font-size: 13px; margin-top: 6px; max-width: 760px; }
.row { display: flex; flex-wrap: wrap; gap: 0 40px; }
.row > figure { min-width: min(360px, 100%); max-width: 100%; }
.row figcaption, .row h3 { contain: inline-size; }
.row > figure:has(svg) { width: 490px; }
/* A shadow at the right edge says that there is more to scroll to. */
.scroll { overflow-x: auto; background: linear-gradient(#fff, #fff) right / 14px 100% no-repeat local,
  linear-gradient(90deg, #0000, #0004) right / 14px 100% no-repeat; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: 14px; }
th, td { padding: 4px 10px; text-align: left; border-bottom: 1px solid #e8ebee; }
th { border-bottom-color: #555; vertical-align: bottom; }
th:first-child, td:first-child { position: sticky; left: 0; background: #fff; }
td span { display: block; min-width: 20ch; overflow-wrap: anywhere; }
.number { text-align: right; }
td.number { white-space: nowrap; }
.heat td, .heat th { padding: 4px 7px; }
.heat th span { writing-mode: vertical-rl; rotate: 180deg; max-height: 110px; text-align: left; display: inline-block; }
.nil { color: #8c959f; }
.gallery { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(260px, 100%), 1fr)); gap: 16px; font-size: 13px; }
.gallery img { width: 100%; display: block; border-radius: 3px; box-shadow: 0 0 0 1px #e8ebee; }
.gallery > div { cursor: zoom-in; }
.gallery > div:focus { grid-column: span 2; cursor: auto; outline: none; }
.bar { display: flex; justify-content: space-between; padding: 0 4px; margin-top: 1px; }
.warning { background: #fff4d6; border-left: 4px solid #e69f00; padding: 6px 12px; }
@media (max-width: 600px) {
  body { padding: 8px 12px 40px; }
  h1 { font-size: 21px; }
  table { font-size: 13px; }
  .gallery { grid-template-columns: 1fr 1fr; gap: 10px; font-size: 12px; }
  th, td, .heat td, .heat th { padding: 4px 5px; }
}
)";

/// Beyond this many sections, they start folded.
constexpr std::size_t kMostOpenSections = 24;

std::string picture_html(const Picture& picture) {
  const std::string caption = escape_markup(picture.caption);
  const auto* bytes = reinterpret_cast<const unsigned char*>(picture.encoded.data());
  std::string html = fmt::format(R"(<div tabindex="0"><img alt="{0}" src="data:image/{1};base64,{2}">{0})",
                                 caption, picture.encoded.starts_with("\x89PNG") ? "png" : "jpeg",
                                 cereal::base64::encode(bytes, picture.encoded.size()));
  for (const auto& [name, share] : picture.bars) {
    html += fmt::format(
        R"html(<div class="bar" style="background:linear-gradient(90deg,#a9d1ee {:.0f}%,#f3f5f7 0)">)html"
        "<span>{}</span><span>{:.2f}</span></div>",
        100 * share, escape_markup(name), share);
  }
  return html + "</div>\n";
}

std::string figure_html(const std::string& title, const std::string& body, const std::string& note) {
  return fmt::format("<figure><h3>{}</h3>{}<figcaption>{}</figcaption></figure>\n", escape_markup(title),
                     body, escape_markup(note));
}

std::string section_html(const std::string& heading, const std::string& body, bool open) {
  return fmt::format("<details{}><summary>{}</summary>\n{}</details>\n", open ? " open" : "",
                     escape_markup(heading), body);
}

/// Figures stand side by side where there is room.
std::string row_html(const std::string& figures) {
  return figures.empty() ? "" : "<div class=\"row\">" + figures + "</div>\n";
}

bool has_heat_map(const Findings& findings) {
  return std::ranges::count(findings.tables, Table::Style::heat_map, &Table::style) > 0;
}

std::string findings_html(const Findings& findings) {
  std::string html;
  for (const std::string& warning : findings.warnings)
    html += fmt::format("<p class=\"warning\">{}</p>\n", escape_markup(warning));
  std::string figures;
  std::string folded;  // A confusion matrix's companions, which would push the next result out of view.
  for (const Table& table : findings.tables) {
    if (table.style == Table::Style::per_item) continue;
    const bool is_folded = table.style == Table::Style::detail && has_heat_map(findings);
    (is_folded ? folded : figures) += to_html(table, findings.origins);
  }
  for (const Plot& plot : findings.plots)
    figures += figure_html(plot.title, to_svg(plot), full_note(plot.note, findings.origins));
  html += row_html(figures);
  if (!folded.empty()) html += section_html("More tables", row_html(folded), false);
  for (const Gallery& gallery : findings.galleries) {
    std::string pictures;
    for (const Picture& picture : gallery.pictures) pictures += picture_html(picture);
    html += figure_html(gallery.title, "<div class=\"gallery\">" + pictures + "</div>",
                        full_note(gallery.note, findings.origins));
  }
  return html;
}

std::string credits_html(const Report& report) {
  Origins origins;
  for (const auto& [name, findings] : report.sections)
    origins.insert(findings.origins.begin(), findings.origins.end());
  std::string items;
  for (const Origin& origin : origins) {
    items += fmt::format("<li><b>{}</b> ({}). {}</li>", escape_markup(origin.name),
                         origin.simulated ? "simulated" : "real", escape_markup(origin.credit));
  }
  return items.empty() ? "" : section_html("Data", "<ul>" + items + "</ul>", true);
}

}  // namespace

std::string to_html(const Report& report) {
  std::string body =
      fmt::format("<h1>{}</h1>\n<p>{}</p>\n", escape_markup(report.title), escape_markup(report.note));
  std::string links;
  for (const auto& [text, address] : report.links)
    links += fmt::format("<li><a href=\"./{}\">{}</a></li>\n", escape_markup(address), escape_markup(text));
  if (!links.empty()) body += "<ul>" + links + "</ul>\n";

  // The experiment's own tables and the confusion matrices come before the steps that led to them.
  std::vector<std::pair<std::string, std::string>> sections;
  std::map<std::string, std::size_t> places;  // Stages that report under one name share a section.
  for (const bool results : {true, false}) {
    for (const auto& [name, findings] : report.sections) {
      if ((name.empty() || has_heat_map(findings)) != results) continue;
      const std::string html = findings_html(findings);
      if (html.empty()) continue;
      const auto [place, is_new] = places.try_emplace(name, sections.size());
      if (is_new) sections.emplace_back(name, "");
      sections[place->second].second += html;
    }
  }
  for (const auto& [name, html] : sections)
    body += name.empty() ? html : section_html(name, html, sections.size() <= kMostOpenSections);
  body += credits_html(report);
  for (Table table : report.appendices) {
    const std::string heading = std::exchange(table.title, "");
    body += section_html(heading, to_html(table), false);
  }

  return fmt::format(
      "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>{}</title>\n<style>{}</style></head>\n<body>\n{}</body></html>\n",
      escape_markup(report.title), kStyle, body);
}

}  // namespace roomlab::report
