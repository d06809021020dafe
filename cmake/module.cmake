# roomlab_module(NAME [GLUE] [USES module...] [PUBLIC library...] [PRIVATE library...])
#
# Makes roomlab::NAME from the sources beside the calling file. GLUE marks code that is never hot:
# it is optimised lightly, which halves its build time.
function(roomlab_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "GLUE" "" "USES;PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM arg_USES PREPEND roomlab::)
  add_library(roomlab_${name} STATIC ${sources})
  add_library(roomlab::${name} ALIAS roomlab_${name})
  target_include_directories(roomlab_${name}
                             PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                             PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(roomlab_${name} PUBLIC ${arg_USES} ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  target_precompile_headers(roomlab_${name} REUSE_FROM roomlab_precompiled)
  foreach(source IN LISTS sources)  # Highway's kernels include themselves.
    file(STRINGS ${source} kernel REGEX "foreach_target.h")
    if(kernel)
      set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()
  if(arg_GLUE)
    target_compile_options(roomlab_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()
