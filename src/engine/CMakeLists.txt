find_package(tomlplusplus REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(nlohmann_json REQUIRED)
roomlab_module(engine GLUE USES core
               PRIVATE TBB::tbb tomlplusplus::tomlplusplus SQLiteCpp nlohmann_json::nlohmann_json)
