# The libraries that the methods need. The installed package finds them with this file too.
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(cereal REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(hwy REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

# Debian ships OpenCV's CMake files only with all of its modules, so each is found by itself.
find_path(OPENCV_HEADERS opencv2/core.hpp PATH_SUFFIXES opencv4 REQUIRED)
function(roomlab_find_opencv)
  foreach(part IN LISTS ARGN)
    if(NOT TARGET opencv::${part})
      find_library(OPENCV_${part} opencv_${part} REQUIRED)
      add_library(opencv::${part} UNKNOWN IMPORTED GLOBAL)
      set_target_properties(opencv::${part} PROPERTIES
                            IMPORTED_LOCATION ${OPENCV_${part}}
                            INTERFACE_INCLUDE_DIRECTORIES ${OPENCV_HEADERS})
    endif()
  endforeach()
endfunction()
roomlab_find_opencv(core imgproc imgcodecs)
