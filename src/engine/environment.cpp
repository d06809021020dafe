#include "roomlab/engine/environment.hpp"

#include <unistd.h>

#include <array>

#include "roomlab/core/labels.hpp"

namespace roomlab::engine {

namespace fs = std::filesystem;

fs::path Environment::find(std::string_view shelf, const std::string& name, const Place& place) const {
  if (name.ends_with(".toml")) {
    fs::path file = resolve(name, place);
    if (!fs::is_regular_file(file)) throw place.error("there is no file '{}'", name);
    return file;
  }

  std::vector<fs::path> shelves;
  for (fs::path folder = fs::weakly_canonical(place.folder() / "."); folder.has_relative_path();
       folder = folder.parent_path()) {
    shelves.push_back(folder / shelf);
  }
  shelves.push_back(built_in / shelf);
  for (const fs::path& folder : shelves) {
    const fs::path file = folder / (name + ".toml");
    if (fs::is_regular_file(file)) return fs::canonical(file);
  }

  std::vector<std::string> known;
  std::error_code absent;
  for (const fs::path& folder : shelves) {
    for (const fs::path& file : fs::directory_iterator(folder, absent)) {
      if (file.extension() == ".toml") known.push_back(file.stem());
    }
  }
  throw place.error("there is no '{}' in {}/{}", name, shelf, did_you_mean(name, known));
}

fs::path Environment::resolve(const fs::path& path, const Place& place) const {
  const fs::path beside = place.folder() / path;
  return fs::absolute(fs::exists(beside) || data.empty() ? beside : data / path).lexically_normal();
}

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

}  // namespace roomlab::engine
