#include "roomlab/engine/reference.hpp"

#include <doctest/doctest.h>

namespace roomlab::engine {
namespace {

TEST_CASE("a ratio of times may move by three tenths of itself, and by a tenth where it is near 0") {
  const auto passes = [](double accepted, double found) {
    const Reference reference{.measures = {{"ratio", {accepted, 0, 1}}}};
    return check_metrics(reference, {{"ratio", {found, 0, 1, MetricKind::time_ratio}}}, {})[0]
        .failure.empty();
  };
  CHECK(passes(3, 2.2));
  CHECK_FALSE(passes(3, 2));
  CHECK(passes(0.03, -0.03));
  CHECK_FALSE(passes(0.03, 0.2));
}

}  // namespace
}  // namespace roomlab::engine
