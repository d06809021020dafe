roomlab_test(draw LINKS roomlab::draw opencv::imgcodecs)
