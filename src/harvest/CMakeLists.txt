find_package(CURL 7.85 REQUIRED)
find_package(LibArchive REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(matio REQUIRED IMPORTED_TARGET GLOBAL matio hdf5)
roomlab_module(harvest GLUE USES core corpus
               PRIVATE CURL::libcurl LibArchive::LibArchive OpenSSL::Crypto SQLiteCpp PkgConfig::matio
                       nlohmann_json::nlohmann_json opencv::imgproc opencv::imgcodecs)
