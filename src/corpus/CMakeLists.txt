find_package(SQLiteCpp REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_package(pugixml REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(Boost REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
pkg_check_modules(lzf REQUIRED IMPORTED_TARGET GLOBAL liblzf)
roomlab_module(corpus GLUE USES core
               PRIVATE opencv::imgproc opencv::imgcodecs SQLiteCpp nlohmann_json::nlohmann_json Boost::headers
                       simdjson::simdjson pugixml::pugixml yaml-cpp PkgConfig::lzf PkgConfig::xxhash
                       ${CSV_LIBRARY})
# These see every tag of millions of records.
set_source_files_properties(tags.cpp read_tags.cpp text.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
