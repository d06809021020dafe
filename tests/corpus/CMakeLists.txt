roomlab_test(corpus REAL_DATA LINKS roomlab::corpus opencv::imgcodecs opencv::imgproc)
