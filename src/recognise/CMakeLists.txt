roomlab_module(recognise USES core detect learn scene)
