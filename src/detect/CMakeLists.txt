roomlab_module(detect USES core evaluate features geometry learn PRIVATE opencv::imgproc hwy::hwy)
# Lets the compiler vectorise loops that clamp. No result changes.
target_compile_options(roomlab_detect PRIVATE -fno-trapping-math)
