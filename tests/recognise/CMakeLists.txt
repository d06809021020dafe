roomlab_test(recognise LINKS roomlab::recognise)
