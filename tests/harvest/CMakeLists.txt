find_package(SQLiteCpp REQUIRED)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
# httplib's flags would not match those of the precompiled header, so only its own file has them.
add_library(test_loopback STATIC loopback/server.cpp)
target_link_libraries(test_loopback PRIVATE PkgConfig::httplib)
roomlab_test(harvest PROGRAM REAL_DATA
             LINKS test_loopback roomlab::harvest roomlab::simulate SQLiteCpp LibArchive::LibArchive
                   nlohmann_json::nlohmann_json)
