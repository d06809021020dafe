pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
roomlab_module(core PUBLIC fmt::fmt opencv::core cereal::cereal PRIVATE TBB::tbb PkgConfig::xxhash)
