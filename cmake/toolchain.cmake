# Compiler settings that every module shares.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# Most of a file's compile time is its headers, so a folder's files are compiled several at a time.
option(CMAKE_UNITY_BUILD "Compile several files at a time" ON)

set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)
# Fused multiply-add would make results depend on what the compiler chose to inline.
add_compile_options(-ffp-contract=off -fno-math-errno)
# The libraries may go into a plugin. Programs get the same flags, as they share the precompiled header.
add_compile_options(-fPIC -fno-semantic-interposition)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)

# One precompiled header serves every target.
file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(roomlab_precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(roomlab_precompiled PRIVATE fmt::fmt opencv::core cereal::cereal)
target_precompile_headers(roomlab_precompiled PRIVATE
  <algorithm> <array> <atomic> <chrono> <cmath> <filesystem> <fstream> <functional> <map> <memory>
  <mutex> <numeric> <optional> <ranges> <set> <span> <sstream> <string> <unordered_map> <variant>
  <vector> <fmt/format.h> <fmt/ranges.h> <opencv2/core.hpp> <opencv2/imgproc.hpp>
  <cereal/cereal.hpp>)
