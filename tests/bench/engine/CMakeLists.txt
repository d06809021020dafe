roomlab_benchmark(engine)
add_dependencies(bench_engine roomlab)
