#pragma once

#include <map>
#include <string>

namespace roomlab::engine {

/// What the build knows of the code in this program. cmake/code_version.cmake writes it.
struct CodeVersion {
  std::string version{};    ///< The release and the commit.
  std::string toolchain{};  ///< The compiler, its flags and the libraries' versions.
  /// By the name of a stage's source file: hashes of that file and of each module that it reaches.
  std::map<std::string, std::map<std::string, std::string>> stages{};
};

CodeVersion& code_version();

}  // namespace roomlab::engine
