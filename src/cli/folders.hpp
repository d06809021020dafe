#pragma once

#include <string>

#include "cli/command.hpp"
#include "roomlab/engine/environment.hpp"

namespace roomlab::cli {

/// --data and --cache, whose defaults come from ROOMLAB_DATA and ROOMLAB_CACHE.
class Folders {
 public:
  void describe_data(Command::Flags flags);
  void describe_cache(Command::Flags flags);

  engine::Environment environment() const;

  /// The file that an operand means: a path, or a name such as "real/home", which may be built in.
  std::filesystem::path experiment(const std::string& operand) const;

 private:
  std::string data_;
  std::string cache_;
};

}  // namespace roomlab::cli
