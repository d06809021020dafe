#pragma once

#include <string>
#include <vector>

namespace roomlab::report {

struct TestSuite {
  struct Case {
    std::string name{};
    std::string failure{};
    std::string skipped{};  ///< Why, if it was.
  };

  std::string name{};
  double seconds = 0;
  std::vector<Case> cases{};
};

/// The XML that CI servers show as test results.
std::string to_junit(const std::vector<TestSuite>& suites);

}  // namespace roomlab::report
