roomlab_module(geometry USES core PRIVATE opencv::imgproc hwy::hwy)
