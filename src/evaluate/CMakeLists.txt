roomlab_module(evaluate USES core)
