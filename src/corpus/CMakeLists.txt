find_package(SQLiteCpp REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
roomlab_module(corpus GLUE USES core
               PRIVATE opencv::imgproc opencv::imgcodecs SQLiteCpp nlohmann_json::nlohmann_json
                       simdjson::simdjson ${CSV_LIBRARY})
