find_library(DLIB dlib REQUIRED)
roomlab_benchmark(detect roomlab::corpus roomlab::detect roomlab::scene opencv::imgproc ${DLIB} lapack blas)
# dlib chooses its vector instructions when it is compiled, so it is given all that this processor has.
set_source_files_properties(dlib_hog.cpp PROPERTIES COMPILE_OPTIONS "-march=native;-ffp-contract=fast;-w")
