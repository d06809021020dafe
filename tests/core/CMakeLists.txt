roomlab_test(core LINKS roomlab::core)
