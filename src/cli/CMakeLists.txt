find_package(Boost REQUIRED COMPONENTS program_options)
find_package(SQLite3 REQUIRED)
find_package(nlohmann_json REQUIRED)
roomlab_module(cli GLUE USES report stages PRIVATE Boost::program_options nlohmann_json::nlohmann_json)

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
set(toolchain "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} ${CMAKE_CXX_FLAGS} \
${CMAKE_CXX_FLAGS_${build_type}}, fmt ${fmt_VERSION}, Eigen ${Eigen3_VERSION}, Highway ${hwy_VERSION}, \
TBB ${TBB_VERSION}, cereal ${cereal_VERSION}, SQLite ${SQLite3_VERSION}")
if(NOT CMAKE_UNITY_BUILD)  # It moves the last digits of some results.
  string(APPEND toolchain ", file by file")
endif()
add_custom_target(code_version
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/code_version.cpp
          -DRELEASE=${PROJECT_VERSION} -DTOOLCHAIN=${toolchain} -P ${PROJECT_SOURCE_DIR}/cmake/code_version.cmake
  BYPRODUCTS code_version.cpp
  COMMENT "Hashing the stages' code"
  VERBATIM)

# Commands and stages register themselves, so the linker must keep what nothing names.
add_executable(roomlab main.cpp ${CMAKE_CURRENT_BINARY_DIR}/code_version.cpp)
add_dependencies(roomlab code_version)
target_include_directories(roomlab PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(roomlab PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,roomlab_cli,roomlab_stages>)
target_link_options(roomlab PRIVATE LINKER:--as-needed)  # See codecs_on_demand.cpp.
set_target_properties(roomlab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                      LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,roomlab_cli,roomlab_stages")
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/code_version.cpp PROPERTIES COMPILE_OPTIONS -O0)

# The program finds its built-in files beside itself, here as when installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/roomlab)
foreach(shelf IN ITEMS corpora experiments pipelines starter)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${shelf} ${PROJECT_BINARY_DIR}/share/roomlab/${shelf} SYMBOLIC)
endforeach()
