#include "roomlab/report/report.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "roomlab/core/files.hpp"
#include "roomlab/report/plot.hpp"
#include "roomlab/report/tables.hpp"
#include "support/support.hpp"

namespace roomlab::report {
namespace {

bool holds(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

const Table kAwkward{
    .name = "../t",
    .title = "<script>",
    .header = {"Label", "Score"},
    .rows = {{"=1+1", Estimate{0.5, 0.25, 0.75}}, {"a_b%", -2.0}, {"x|\"y\", <b>", std::nan("")}}};

TEST_CASE("a count that is the same for every seed is shown without a range") {
  const Table table{.header = {"Same", "Varies"}, .rows = {{Estimate{255, 255, 255}, Estimate{12, 11, 13}}}};
  CHECK(to_markdown(table).find("| 255 | 12.0 ± 1.000 |") != std::string::npos);
}

TEST_CASE("labels stay text in every form") {
  CHECK(to_csv(kAwkward) ==
        "Label,Score,Score low,Score high\n'=1+1,0.5,0.25,0.75\na_b%,-2,,\n\"x|\"\"y\"\", <b>\",,,\n");
  CHECK(holds(to_latex(kAwkward), "a\\_b\\%"));
  CHECK(holds(to_markdown(kAwkward), "| x\\|\"y\", &lt;b> | - |"));
  CHECK(holds(to_terminal(kAwkward), "0.500 ± 0.250"));

  const Plot plot{.title = "<script>",
                  .x_label = "<script>",
                  .series = {{"<script>", {0}, {1}}},
                  .x_names = {"<script>"}};
  const Gallery gallery{"<script>", "<script>", {{"", "\"><script>", {{"<script>", 0.5}}}}};
  const Findings findings{{}, {kAwkward}, {plot}, {gallery}, {"<script>"}, {{"<script>", false, "<script>"}}};
  CHECK_FALSE(holds(to_html(Report{"<script>", "<script>", {{"<script>", findings}}}), "<script"));
}

TEST_CASE("LaTeX sets numbers as mathematics, and Markdown keeps an apostrophe") {
  const std::string latex =
      to_latex({.header = {"a", "b"}, .rows = {{Estimate{-0.5, -0.75, -0.25}, 2e-7}}}, {}, "t");
  CHECK(holds(latex, R"($-0.500 \pm 0.250$ & $2.0\cdot 10^{-7}$)"));
  CHECK(holds(latex, R"(\label{tab:t})"));
  CHECK(to_markdown(Report{.title = "The paper's"}) == "# The paper's\n\n");
}

TEST_CASE("every form of a table says that its data is simulated") {
  const Origins origins{{"homes", true}};
  for (const std::string& text :
       {to_csv(kAwkward, origins), to_latex(kAwkward, origins), to_markdown(kAwkward, origins),
        to_terminal(kAwkward, origins), to_html(kAwkward, origins)}) {
    CHECK(holds(text, "simulated"));
  }
}

TEST_CASE("a plot of nothing, of one point or with gaps has finite coordinates") {
  for (const Series& series :
       {Series{}, Series{"", {0}, {0}}, Series{"", {0, 1, 9}, {1, std::nan(""), 1e30}}}) {
    for (const bool log_x : {false, true}) {
      const std::string svg = to_svg({.series = {series}, .log_x = log_x});
      CHECK_FALSE((holds(svg, "nan") || holds(svg, "inf")));
    }
  }
}

TEST_CASE("a folder loses an earlier run's files and keeps the user's") {
  const testing::Scratch folder;
  folder.write("out/notes.csv", "mine");
  write_folder({.sections = {{"", {.tables = {kAwkward}}}}}, folder / "out", ".listing");
  CHECK(std::filesystem::exists(folder / "out/_._t.tex"));
  write_folder({.metrics = {{"a", 0.5}, {"b", std::nan("")}}}, folder / "out", ".listing");
  CHECK_FALSE(std::filesystem::exists(folder / "out/_._t.tex"));
  CHECK(read_file(folder / "out/notes.csv") == "mine");
  CHECK(read_file(folder / "out/metrics.json") == "{\n  \"a\": 0.5\n}\n");
}

}  // namespace
}  // namespace roomlab::report
