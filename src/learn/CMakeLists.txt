roomlab_module(learn USES core PRIVATE Eigen3::Eigen hwy::hwy)
