roomlab_benchmark(scale roomlab::recognise roomlab::simulate opencv::imgcodecs opencv::imgproc)
add_dependencies(bench_scale roomlab)
