find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
set_target_properties(test_support PROPERTIES UNITY_BUILD OFF)  # Benchmarks have a main() of their own.
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC roomlab::core doctest::doctest rapidcheck)
target_compile_definitions(test_support PRIVATE ROOMLAB_SOURCE="${PROJECT_SOURCE_DIR}"
                           ROOMLAB_PROGRAM="${PROJECT_BINARY_DIR}/roomlab")

# roomlab_test(NAME [REAL_DATA] [PROGRAM] [LINKS library...])
#
# Makes one test program from the sources beside the calling file. With REAL_DATA, the cases in the
# doctest suite "real data" are a CTest test of their own, skipped unless ROOMLAB_DATA is set.
# PROGRAM says that the tests run build/roomlab.
function(roomlab_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "REAL_DATA;PROGRAM" "" "LINKS")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE test_support ${arg_LINKS})
  target_precompile_headers(test_${name} REUSE_FROM roomlab_precompiled)
  target_compile_options(test_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  if(arg_PROGRAM)
    add_dependencies(test_${name} roomlab)
  endif()
  add_test(NAME ${name} COMMAND test_${name} "--test-suite-exclude=real data")
  if(arg_REAL_DATA)
    add_test(NAME ${name}_real_data COMMAND test_${name} "--test-suite=real data")
    set_tests_properties(${name}_real_data PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endfunction()

file(GLOB suite_files CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER suite_files EXCLUDE REGEX "/bench/CMakeLists.txt$")
foreach(suite_file IN LISTS suite_files)
  cmake_path(GET suite_file PARENT_PATH suite_folder)
  add_subdirectory(${suite_folder})
endforeach()
