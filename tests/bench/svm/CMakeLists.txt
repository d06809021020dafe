find_library(LIBSVM svm REQUIRED)
roomlab_benchmark(svm roomlab::learn ${LIBSVM})
target_include_directories(bench_svm PRIVATE ${PROJECT_SOURCE_DIR}/src)
