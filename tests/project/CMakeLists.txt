roomlab_test(project)
