#include "roomlab/core/limits.hpp"

#include <doctest/doctest.h>

#include <numeric>

#include "roomlab/core/score_table.hpp"
#include "support/forgery.hpp"

namespace roomlab {
namespace {

TEST_CASE("endless and enormous files are refused unread") {
  using doctest::Contains;
  const testing::Scratch scratch;
  const std::filesystem::path sparse = scratch.write("sparse", "");
  std::filesystem::resize_file(sparse, 100'000'000'000);
  CHECK_THROWS_WITH_AS(read_file(sparse), Contains("sparse: is larger than the limit of 2048 MiB"),
                       InputError);
  CHECK_THROWS_WITH_AS(model_kind(sparse), Contains("sparse: is larger than"), InputError);
  CHECK_THROWS_WITH_AS(read_file("/dev/zero"), "/dev/zero: is a device, not a file", InputError);
  CHECK_THROWS_WITH_AS(hash_file("/dev/zero"), "/dev/zero: is a device, not a file", InputError);
  CHECK_THROWS_WITH_AS(read_file(scratch / std::string(300, 'x')), Contains("name too long"), InputError);
  CHECK_THROWS_AS(read_file("/proc/self/status", 10), InputError);  // Like a pipe, it states no size.
}

TEST_CASE("a forged length fails when the bytes run out, and a true one is read whole") {
  const testing::Scratch scratch;
  ScoreTable table(std::vector<std::string>(3001, "item"), {std::string(70'001, 'x')});
  std::iota(table.values.begin(), table.values.end(), 0.F);
  const std::string body = testing::body_of(table);
  const auto loaded = testing::load_forged<ScoreTable>(scratch, body);
  CHECK((loaded.items == table.items && loaded.columns == table.columns && loaded.values == table.values));

  // The lengths of the items, of the first item and of the values. Each becomes over a million million.
  for (const std::size_t length : {std::size_t{1}, std::size_t{9}, body.size() - 4 * 3001 - 8}) {
    std::string forged = body;
    forged[length + 5] = 1;
    CHECK_THROWS_WITH_AS(testing::load_forged<ScoreTable>(scratch, forged),
                         doctest::Contains("forged: is damaged: Failed to read"), InputError);
  }
}

}  // namespace
}  // namespace roomlab
