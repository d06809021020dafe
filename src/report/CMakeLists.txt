find_package(nlohmann_json REQUIRED)
roomlab_module(report GLUE USES core PRIVATE nlohmann_json::nlohmann_json)
