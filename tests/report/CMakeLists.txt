roomlab_test(report LINKS roomlab::report)
