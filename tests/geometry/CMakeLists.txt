roomlab_test(geometry REAL_DATA LINKS roomlab::geometry opencv::imgcodecs opencv::imgproc)
target_include_directories(test_geometry PRIVATE ${PROJECT_SOURCE_DIR}/src)
