#include "roomlab/report/junit.hpp"

#include <fmt/format.h>

#include "roomlab/report/tables.hpp"

namespace roomlab::report {

std::string to_junit(const std::vector<TestSuite>& suites) {
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
  for (const TestSuite& suite : suites) {
    std::string cases;
    int failures = 0;
    int skipped = 0;
    for (const TestSuite::Case& test : suite.cases) {
      cases += fmt::format(R"(    <testcase classname="{}" name="{}">)", escape_markup(suite.name),
                           escape_markup(test.name));
      if (!test.failure.empty())
        cases += fmt::format(R"(<failure message="{}"/>)", escape_markup(test.failure));
      if (!test.skipped.empty())
        cases += fmt::format(R"(<skipped message="{}"/>)", escape_markup(test.skipped));
      cases += "</testcase>\n";
      failures += test.failure.empty() ? 0 : 1;
      skipped += test.skipped.empty() ? 0 : 1;
    }
    xml += fmt::format(
        "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" skipped=\"{}\" time=\"{:.2f}\">\n{}  "
        "</testsuite>\n",
        escape_markup(suite.name), suite.cases.size(), failures, skipped, suite.seconds, cases);
  }
  return xml + "</testsuites>\n";
}

}  // namespace roomlab::report
