roomlab_module(scene USES core learn)
