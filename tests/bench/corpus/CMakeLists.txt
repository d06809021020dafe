roomlab_benchmark(corpus roomlab::corpus)
add_dependencies(bench_corpus roomlab)
