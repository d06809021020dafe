roomlab_benchmark(grounding roomlab::grounding)
