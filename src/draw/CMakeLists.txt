roomlab_module(draw GLUE USES core PRIVATE opencv::imgproc opencv::imgcodecs)
