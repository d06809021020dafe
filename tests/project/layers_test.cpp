#include <doctest/doctest.h>

#include <fstream>
#include <map>
#include <set>

#include "support/support.hpp"

namespace roomlab::testing {
namespace {

/// As in docs/architecture.md. A module may use those of lower layers, and its listed neighbours.
const std::map<std::string, int> kLayers{{"core", 0},     {"geometry", 1},  {"features", 1},  {"learn", 1},
                                         {"evaluate", 1}, {"detect", 2},    {"scene", 2},     {"holistic", 2},
                                         {"shapes", 2},   {"grounding", 2}, {"recognise", 3}, {"corpus", 4},
                                         {"harvest", 4},  {"exchange", 4},  {"simulate", 4},  {"draw", 4},
                                         {"engine", 5},   {"report", 5},    {"stages", 6},    {"cli", 7}};
const std::set<std::pair<std::string, std::string>> kNeighbours{
    {"features", "geometry"}, {"learn", "evaluate"}, {"harvest", "corpus"}, {"exchange", "corpus"}};

bool may_use(const std::string& user, const std::string& used) {
  if (user == used || kNeighbours.contains({user, used})) return true;
  if (user == "engine" || user == "report") return used == "core";  // They know nothing of vision.
  if (user == "stages" && used == "report") return false;           // A new look must retrain nothing.
  return kLayers.at(used) < kLayers.at(user);
}

TEST_CASE("modules depend downwards, and methods know no TOML, SQLite or printing") {
  int includes = 0;
  for (const char* tree : {"src", "include/roomlab"}) {
    for (const std::filesystem::path& file :
         std::filesystem::recursive_directory_iterator(source_folder() / tree)) {
      if (!std::filesystem::is_regular_file(file)) continue;
      const std::string user = *file.lexically_relative(source_folder() / tree).begin();
      std::ifstream lines(file);
      for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with("#include ")) continue;
        INFO(file.string(), ": ", line);
        ++includes;
        const std::string header = line.substr(line.starts_with("#include \"roomlab/") ? 18 : 10);
        const std::string used = header.substr(0, header.find_first_of("/>"));
        if (kLayers.contains(used)) CHECK(may_use(user, used));
        if (kLayers.at(user) <= kLayers.at("recognise"))
          CHECK((used != "toml++" && used != "SQLiteCpp" && used != "iostream"));
      }
    }
  }
  CHECK(includes > 0);
}

}  // namespace
}  // namespace roomlab::testing
