#include "cli/lab.hpp"

namespace roomlab::testing {
namespace {

TEST_CASE("the stage reference is up to date; `make docs` renews it") {
  CHECK((run_roomlab({"stages", "--markdown"}, source_folder()).out ==
         read_file(source_folder() / "docs/stages.md")));
}

TEST_CASE_FIXTURE(Lab, "every experiment passes validation" * doctest::test_suite("real data")) {
  for (const std::filesystem::path& file :
       std::filesystem::recursive_directory_iterator(source_folder() / "experiments")) {
    if (file.extension() != ".toml") continue;
    std::vector<std::string> arguments{"run", file, "--dry-run"};
    // A dry run starts no program, so any will do for Python.
    if (file.stem() == "pretrained") arguments.insert(arguments.end(), {"--set", "networks.python=sh"});
    const Exit exit = roomlab(arguments);
    CHECK_MESSAGE(exit.code == 0, exit.err);
  }
}

}  // namespace
}  // namespace roomlab::testing
