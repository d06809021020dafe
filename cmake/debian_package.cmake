# `cpack` makes a Debian package of everything that is installed.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The roomlab authors")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Runs declarative experiments that train and compare recognisers of rooms,
from colour and depth. The recogniser is also a C++ library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# The picture codecs are loaded on demand, so dpkg-shlibdeps cannot see them.
file(REAL_PATH ${OPENCV_imgcodecs} codecs)
execute_process(COMMAND dpkg-query --search ${codecs} OUTPUT_VARIABLE owner ERROR_QUIET)
string(REGEX MATCH "^[^:]+" owner "${owner} ")
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ca-certificates, ${owner}")

# What find_package(roomlab) needs: see libraries.cmake.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libcereal-dev, libeigen3-dev, libfmt-dev, libhwy-dev, \
libopencv-imgcodecs-dev, libopencv-imgproc-dev, libtbb-dev, libutf8proc-dev, libxxhash-dev, pkg-config")

include(CPack)
