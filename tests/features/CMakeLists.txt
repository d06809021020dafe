roomlab_test(features LINKS roomlab::features opencv::imgproc hwy::hwy)
