roomlab_benchmark(render roomlab::simulate)
