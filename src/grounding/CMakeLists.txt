find_package(nlohmann_json REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
roomlab_module(grounding USES core PRIVATE Eigen3::Eigen nlohmann_json::nlohmann_json PkgConfig::utf8proc)
