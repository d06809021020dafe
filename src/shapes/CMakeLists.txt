pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
roomlab_module(shapes USES core learn PRIVATE opencv::imgproc hwy::hwy Eigen3::Eigen PkgConfig::utf8proc)
