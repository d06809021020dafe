#include <doctest/doctest.h>

#include "roomlab/core/files.hpp"
#include "support/support.hpp"

namespace roomlab::testing {
namespace {

TEST_CASE("a stage's code hash follows the modules that it reaches, and no others") {
  const Scratch tree;
  tree.write("src/stages/train.cpp", "#include \"roomlab/detect/train.hpp\"\n#include \"stages/help.hpp\"\n");
  tree.write("include/roomlab/detect/train.hpp", "");
  tree.write("src/detect/scan.cpp", "#include \"roomlab/features/channels.hpp\"\n");
  const std::vector<std::pair<const char*, bool>> edits{
      {"src/features/gradients.cpp", true}, {"src/detect/private.hpp", true}, {"src/stages/help.hpp", true},
      {"cmake/toolchain.cmake", true},      {"src/report/page.cpp", false},   {"src/engine/cache.cpp", false},
      {"src/scene/priors.cpp", false}};
  for (const auto& [file, matters] : edits) tree.write(file, "");
  tree.write("cmake/module.cmake", "");

  const auto generate = [&] {
    const Exit exit = Child({"cmake", "-DROOT=" + tree.path().string(), "-DOUTPUT=" + (tree / "out").string(),
                             "-P", source_folder() / "cmake/code_version.cmake"},
                            tree.path())
                          .wait();
    REQUIRE_MESSAGE(exit.code == 0, exit.err);
    return read_file(tree / "out");
  };
  for (const auto& [file, matters] : edits) {
    const std::string before = generate();
    tree.write(file, "int edited;");
    CHECK_MESSAGE((generate() != before) == matters, std::string(file));
  }
}

}  // namespace
}  // namespace roomlab::testing
