roomlab_test(scene LINKS roomlab::scene)
