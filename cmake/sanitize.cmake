# Settings for `cmake -C`: the address and undefined-behaviour sanitizers, and the counters that guide
# libFuzzer. One build serves `make sanitize` and `make fuzz`.
set(CMAKE_C_COMPILER clang-19 CACHE STRING "")
set(CMAKE_CXX_COMPILER clang++-19 CACHE STRING "")
set(CMAKE_BUILD_TYPE Sanitize CACHE STRING "")
set(CMAKE_CXX_FLAGS_SANITIZE "-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined \
-fno-sanitize-recover=all -fsanitize-coverage=inline-8bit-counters,pc-table -Wno-deprecated-declarations"
    CACHE STRING "")
