#include "cli/folders.hpp"

#include <cstdlib>

namespace roomlab::cli {
namespace {

std::filesystem::path chosen_folder(const std::string& flag, const char* variable, const char* otherwise) {
  const char* value = std::getenv(variable);
  return std::filesystem::absolute(!flag.empty()     ? flag
                                   : value && *value ? value
                                                     : otherwise)
      .lexically_normal();
}

}  // namespace

void Folders::describe_data(Command::Flags flags) {
  flags("data", boost::program_options::value(&data_)->value_name("DIR"),
        "The corpora (ROOMLAB_DATA, or else ./data).");
}

void Folders::describe_cache(Command::Flags flags) {
  flags("cache", boost::program_options::value(&cache_)->value_name("DIR"),
        "Stage results, harvests and the ledger (ROOMLAB_CACHE, or else ./results/cache).");
}

engine::Environment Folders::environment() const {
  const std::filesystem::path here = std::filesystem::canonical("/proc/self/exe").parent_path();
  const std::filesystem::path prefix =
      std::filesystem::exists(here / "share/roomlab") ? here : here.parent_path();
  return {chosen_folder(data_, "ROOMLAB_DATA", "data"),
          chosen_folder(cache_, "ROOMLAB_CACHE", "results/cache"), prefix / "share/roomlab"};
}

std::filesystem::path Folders::experiment(const std::string& operand) const {
  if (operand.ends_with(".toml") || std::filesystem::is_regular_file(operand)) return operand;
  return environment().find("experiments", operand, {.file = operand});
}

}  // namespace roomlab::cli
