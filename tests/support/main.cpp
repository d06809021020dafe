#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <cstdio>
#include <cstdlib>
#include <string_view>

int main(int argc, char** argv) {
  constexpr int kSkipped = 77;
  const char* data = std::getenv("ROOMLAB_DATA");
  if (argc > 1 && std::string_view(argv[1]) == "--test-suite=real data" && (data == nullptr || *data == 0)) {
    std::puts("Skipped: set ROOMLAB_DATA to the folder of the real corpora.");
    return kSkipped;
  }
  setenv("RC_PARAMS", "seed=1", 0);  // Property tests draw the same cases every time, unless told otherwise.
  return doctest::Context(argc, argv).run();
}
