roomlab_test(engine LINKS roomlab::engine)
