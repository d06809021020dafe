# Run at build time, with -DROOT, -DOUTPUT, -DRELEASE and -DTOOLCHAIN. Writes the source file that
# tells the engine which code each stage depends on: its own file, the helpers beside it that it
# includes, and the whole of every module that those reach.
cmake_policy(VERSION 3.24)

# Sets HASH to a hash of the files, and USES to the parts that they include. The engine's headers
# count one by one, as a stage's result does not depend on how it was scheduled.
function(read_files)
  set(text "")
  set(uses "")
  foreach(file IN LISTS ARGN)
    file(MD5 ${file} hash)
    string(APPEND text ${hash})
    file(STRINGS ${file} includes REGEX "^#include \"(roomlab|stages)/")
    list(TRANSFORM includes REPLACE "^#include \"(roomlab/)?((engine|stages)/[^\"]+)\\.hpp\".*" "\\2")
    list(TRANSFORM includes REPLACE "^#include \"roomlab/([^/]+)/.*" "\\1")
    list(APPEND uses ${includes})
  endforeach()
  list(REMOVE_DUPLICATES uses)
  string(MD5 hash "${text}")
  set(HASH ${hash} PARENT_SCOPE)
  set(USES ${uses} PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE stage_files RELATIVE ${ROOT}/src ${ROOT}/src/stages/*.cpp)
set(stages "")
foreach(stage_file IN LISTS stage_files)
  string(REGEX REPLACE "\\.cpp$" "" pending ${stage_file})
  set(seen "")
  set(parts "")
  while(pending)
    list(POP_FRONT pending part)
    if(part IN_LIST seen)
      continue()
    endif()
    list(APPEND seen ${part})
    if(NOT DEFINED hash_${part})
      if(part MATCHES "/")
        file(GLOB files ${ROOT}/src/${part}.[ch]pp ${ROOT}/include/roomlab/${part}.hpp)
      else()
        file(GLOB_RECURSE files ${ROOT}/src/${part}/* ${ROOT}/include/roomlab/${part}/*)
      endif()
      read_files(${files})
      set(hash_${part} ${HASH})
      set(uses_${part} ${USES})
    endif()
    list(APPEND pending ${uses_${part}})
    string(APPEND parts "{\"${part}\", \"${hash_${part}}\"}, ")
  endwhile()
  cmake_path(GET stage_file FILENAME name)
  string(APPEND stages "    {\"${name}\", {${parts}}},\n")
endforeach()

execute_process(COMMAND git -C ${ROOT} describe --always --dirty
                OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
string(STRIP "${RELEASE} ${commit}" version)
read_files(${ROOT}/cmake/toolchain.cmake ${ROOT}/cmake/module.cmake)

file(CONFIGURE OUTPUT ${OUTPUT} @ONLY CONTENT [=[
#include <initializer_list>
#include <utility>

#include "roomlab/engine/code_version.hpp"

namespace {
using Part = std::pair<const char*, const char*>;
struct Stage {
  const char* file;
  std::initializer_list<Part> parts;
};
const Stage kStages[] = {
@stages@};

[[maybe_unused]] const bool kRegistered = [] {
  auto& code = roomlab::engine::code_version();
  code.version = "@version@";
  code.toolchain = R"(@TOOLCHAIN@; @HASH@)";
  for (const auto& [file, parts] : kStages) code.stages[file].insert(parts.begin(), parts.end());
  return true;
}();
}  // namespace
]=])
