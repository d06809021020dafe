roomlab_test(evaluate LINKS roomlab::evaluate)
