if(NOT CMAKE_BUILD_TYPE STREQUAL Sanitize)
  return()
endif()

find_package(LibArchive REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(fuzz EXCLUDE_FROM_ALL ${sources})
target_include_directories(fuzz PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzz PRIVATE test_support test_loopback opencv::imgcodecs opencv::imgproc
                      LibArchive::LibArchive $<LINK_LIBRARY:WHOLE_ARCHIVE,roomlab_stages>)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
# libFuzzer brings its own main, so doctest's must be an object that the linker can leave out.
set_source_files_properties(../support/main.cpp TARGET_DIRECTORY test_support
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_precompile_headers(fuzz REUSE_FROM roomlab_precompiled)
set_target_properties(fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests
                      RUNTIME_OUTPUT_NAME fuzzer)

# Comparisons tell the fuzzer what a parser looks for. In the methods they would only cost time.
foreach(parser IN ITEMS corpus engine exchange harvest)
  target_compile_options(roomlab_${parser} PRIVATE -fsanitize-coverage=trace-cmp)
endforeach()
