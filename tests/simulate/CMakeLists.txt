roomlab_test(simulate LINKS roomlab::simulate)
target_include_directories(test_simulate PRIVATE ${PROJECT_SOURCE_DIR}/src)
