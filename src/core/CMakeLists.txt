roomlab_module(core PUBLIC fmt::fmt opencv::core cereal::cereal PRIVATE TBB::tbb PkgConfig::xxhash
                    PkgConfig::utf8proc)
