#include "roomlab/engine/environment.hpp"

#include <unistd.h>

#include <array>
#include <set>

#include "roomlab/core/labels.hpp"

namespace roomlab::engine {

namespace fs = std::filesystem;

namespace {

/// Nearest first.
std::vector<fs::path> shelves_seen_from(const Place& place, std::string_view shelf,
                                        const fs::path& built_in) {
  std::vector<fs::path> shelves;
  for (fs::path folder = fs::weakly_canonical(place.folder() / "."); folder.has_relative_path();
       folder = folder.parent_path()) {
    shelves.push_back(folder / shelf);
  }
  shelves.push_back(built_in / shelf);
  return shelves;
}

}  // namespace

fs::path Environment::find(std::string_view shelf, const std::string& name, const Place& place) const {
  if (name.ends_with(".toml")) {
    fs::path file = resolve(name, place);
    if (!fs::is_regular_file(file)) throw place.error("there is no file '{}'", name);
    return file;
  }
  for (const fs::path& folder : shelves_seen_from(place, shelf, built_in)) {
    const fs::path file = folder / (name + ".toml");
    if (fs::is_regular_file(file)) return fs::canonical(file);
  }
  throw place.error("there is no '{}' in {}/{}", name, shelf, did_you_mean(name, names(shelf, place)));
}

std::vector<std::string> Environment::names(std::string_view shelf, const Place& place) const {
  std::set<std::string> names;
  std::error_code absent;
  for (const fs::path& folder : shelves_seen_from(place, shelf, built_in)) {
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, absent);
    for (; entry != end(entry); ++entry) {
      if (entry.depth() == 1) entry.disable_recursion_pending();  // Someone's corpora/ may hold their data.
      if (entry->path().extension() == ".toml")
        names.insert(entry->path().lexically_relative(folder).replace_extension());
    }
  }
  return {names.begin(), names.end()};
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
