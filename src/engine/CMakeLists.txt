find_package(tomlplusplus REQUIRED)
roomlab_module(engine GLUE USES core PRIVATE TBB::tbb tomlplusplus::tomlplusplus)
