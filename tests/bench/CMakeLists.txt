# Each folder here is one benchmark. It makes the program bench_NAME, and lists in packages.txt the
# Debian packages that its peers need.
set(ROOMLAB_BENCHMARK "" CACHE STRING "The folder under tests/bench to configure; empty for all")

function(roomlab_benchmark name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(bench_${name} ${sources})
  target_link_libraries(bench_${name} PRIVATE test_support ${ARGN})
  set_target_properties(bench_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
endfunction()

file(GLOB benchmark_files CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(benchmark_file IN LISTS benchmark_files)
  cmake_path(GET benchmark_file PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  if(NOT ROOMLAB_BENCHMARK OR ROOMLAB_BENCHMARK STREQUAL name)
    add_subdirectory(${folder})
  endif()
endforeach()
