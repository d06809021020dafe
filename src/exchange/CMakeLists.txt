find_package(nlohmann_json REQUIRED)
roomlab_module(exchange GLUE USES corpus PRIVATE nlohmann_json::nlohmann_json)
