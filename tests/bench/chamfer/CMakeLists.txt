roomlab_benchmark(chamfer roomlab::shapes opencv::imgproc)
