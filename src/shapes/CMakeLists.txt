roomlab_module(shapes USES core learn PRIVATE opencv::imgproc hwy::hwy Eigen3::Eigen)
