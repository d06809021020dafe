#include "cli/lab.hpp"

namespace roomlab::testing {
namespace {

TEST_CASE("the stage reference is up to date; `make docs` renews it") {
  CHECK((run_roomlab({"stages", "--markdown"}, source_folder()).out == read_file(source_folder() / "docs/stages.md")));
}

}  // namespace
}  // namespace roomlab::testing
