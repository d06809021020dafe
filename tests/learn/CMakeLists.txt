roomlab_test(learn LINKS roomlab::learn hwy::hwy)
