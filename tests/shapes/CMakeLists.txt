roomlab_test(shapes LINKS roomlab::shapes opencv::imgproc hwy::hwy)
