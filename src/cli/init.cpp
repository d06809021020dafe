#include <iostream>
#include <map>

#include "cli/folders.hpp"
#include "roomlab/core/files.hpp"

namespace roomlab::cli {
namespace {

/// The bytes of each file of a new folder, by its path in it.
std::map<std::filesystem::path, std::string> starter_files(const std::filesystem::path& built_in) {
  const std::filesystem::path starter = built_in / "starter";
  const std::filesystem::path quickstart = "experiments/quickstart.toml";
  std::map<std::filesystem::path, std::string> files{{quickstart, read_file(built_in / quickstart)}};
  for (const auto& entry : std::filesystem::recursive_directory_iterator(starter)) {
    if (entry.is_regular_file()) files[entry.path().lexically_relative(starter)] = read_file(entry);
  }
  return files;
}

class InitCommand : public Command {
 public:
  int run(const std::vector<std::string>& operands) override {
    const std::filesystem::path folder = operands[0];
    if (std::filesystem::exists(folder) && !std::filesystem::is_directory(folder))
      throw InputError("{}: is a file, not a folder", folder.string());
    for (const auto& [name, bytes] : starter_files(Folders().environment().built_in)) {
      const bool is_there = std::filesystem::exists(std::filesystem::symlink_status(folder / name));
      if (!is_there) write_file(folder / name, bytes);
      std::cout << fmt::format("{} {}\n", is_there ? "kept " : "wrote", (folder / name).string());
    }
    std::cout << "In that folder, `roomlab run experiments/rooms.toml` trains a first model.\n";
    return kDone;
  }
};

const CommandRegistration<InitCommand> kInitCommand(
    {"init", "DIR", "Starts a folder of your own experiments. It replaces no file.", "roomlab init my-lab"});

}  // namespace
}  // namespace roomlab::cli
