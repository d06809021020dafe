roomlab_test(detect LINKS roomlab::detect roomlab::simulate opencv::imgproc)
# The scan's fast paths are private, and are held to their plain twins here.
target_include_directories(test_detect PRIVATE ${PROJECT_SOURCE_DIR}/src)
