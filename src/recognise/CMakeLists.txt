roomlab_module(recognise USES core detect holistic learn scene)
