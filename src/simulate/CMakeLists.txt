roomlab_module(simulate USES core PRIVATE opencv::imgproc)
