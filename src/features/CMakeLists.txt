roomlab_module(features USES core geometry PRIVATE opencv::imgproc hwy::hwy)
# Lets the compiler vectorise loops that clamp. No result changes.
target_compile_options(roomlab_features PRIVATE -fno-trapping-math)
