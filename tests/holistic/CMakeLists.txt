roomlab_test(holistic LINKS roomlab::holistic roomlab::simulate)
