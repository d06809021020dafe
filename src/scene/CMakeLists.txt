roomlab_module(scene USES core learn PRIVATE Eigen3::Eigen)
