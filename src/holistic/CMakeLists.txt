roomlab_module(holistic USES core geometry learn PRIVATE hwy::hwy)
