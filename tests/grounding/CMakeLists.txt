roomlab_test(grounding REAL_DATA LINKS roomlab::grounding Eigen3::Eigen)
# The network and the tagger are private, and are tested against enumeration.
target_include_directories(test_grounding PRIVATE ${PROJECT_SOURCE_DIR}/src)
