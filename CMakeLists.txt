cmake_minimum_required(VERSION 3.24)
project(roomlab VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Experiments in recognising indoor scenes")

option(ROOMLAB_TESTS "Build the tests" ON)
option(ROOMLAB_BENCHMARKS "Offer the benchmarks, which need their peers' libraries" OFF)

include(cmake/toolchain.cmake)
include(cmake/module.cmake)

# One library a module. docs/architecture.md says which may use which.
file(GLOB module_files CONFIGURE_DEPENDS src/*/CMakeLists.txt)
foreach(module_file IN LISTS module_files)
  cmake_path(GET module_file PARENT_PATH module_folder)
  add_subdirectory(${module_folder})
endforeach()

include(cmake/install.cmake)
include(cmake/debian_package.cmake)

if(ROOMLAB_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(ROOMLAB_BENCHMARKS)
  add_subdirectory(tests/bench EXCLUDE_FROM_ALL)
endif()
