roomlab_test(exchange LINKS roomlab::exchange)
