# PCL's own CMake files would load VTK and Qt, which nothing here uses.
pkg_check_modules(pcl REQUIRED IMPORTED_TARGET pcl_common pcl_features pcl_segmentation)
roomlab_find_opencv(rgbd)
roomlab_benchmark(planes roomlab::geometry roomlab::corpus roomlab::simulate PkgConfig::pcl Eigen3::Eigen
                  opencv::rgbd opencv::imgcodecs)
# Nothing in it is timed, and at -O3 GCC 12 wrongly finds a Sensor's vectors uninitialised.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O1)
