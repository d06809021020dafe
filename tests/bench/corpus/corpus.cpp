// Importing tag records and counting priors from them, by the real program, beside the sqlite3 shell.

#include <sys/resource.h>

#include <fmt/os.h>
#include <fmt/ranges.h>
#include <cmath>

#include "roomlab/core/seed.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "support/stopwatch.hpp"

namespace roomlab::testing {
namespace {

constexpr int kMillion = 1000000;
constexpr int kScenes = 10;
constexpr int kObjects = 100;
constexpr int kOtherTags = 200000;

/// Like Flickr's: a scene, a few objects, and a long tail of other tags, about ten in all.
void write_records(const std::filesystem::path& path, int count) {
  Random random({1});
  const auto skewed = [&](int size) { return static_cast<int>(std::pow(size + 1, random.uniform())) - 1; };
  auto file = fmt::output_file(path.string());
  for (int i = 0; i < count; ++i) {
    const int scene = random.integer(0, kScenes - 1);
    file.print(R"({{"id":"{}","owner":"{}@N01","tags":["scene{}")", random.next() >> 20, skewed(count / 10),
               scene);
    for (int n = random.integer(0, 8); n > 0; --n)
      file.print(R"(,"object{}")", (skewed(kObjects) + 10 * scene) % kObjects);
    for (int n = random.integer(0, 10); n > 0; --n) file.print(R"(,"tag{}")", skewed(kOtherTags));
    file.print("]}}\n");
  }
}

void write_experiments(const Scratch& folder) {
  Dataset names;
  for (int i = 0; i < kScenes; ++i) names.scenes.push_back(fmt::format("scene{}", i));
  for (int i = 0; i < kObjects; ++i) names.objects.push_back(fmt::format("object{}", i));
  corpus::write_dataset(folder / "names", names);
  const std::string import = "stages.tags = {type = 'import', corpus = 'tags.toml'}\n";
  folder.write("tags.toml", "format = 'tags'\nroot = 'tags.jsonl'\n");
  folder.write("import.toml", import);
  folder.write("priors.toml",
               import +
                   "stages.names = {type = 'file', path = 'names'}\n"
                   "stages.priors = {type = 'priors', tags = 'tags.corpus', corpus = 'names.file'}\n");
}

/// Of the largest program that has ended so far.
double peak_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

using Figures = std::vector<std::pair<std::string, double>>;

/// The same work in SQL: a row for each tag of each record, then a count of scenes with objects.
void measure_sqlite(const Scratch& folder, Figures& figures) {
  folder.write("import.sql", R"(PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
CREATE TEMP TABLE lines (line);
.mode ascii
.separator "\t" "\n"
.import tags.jsonl lines
CREATE TABLE tags (record, tag, PRIMARY KEY (record, tag)) WITHOUT ROWID;
INSERT OR IGNORE INTO tags SELECT lines.rowid, value FROM lines, json_each(line, '$.tags');
)");
  folder.write("priors.sql", R"(SELECT s.tag, o.tag, count(*) FROM tags s JOIN tags o USING (record)
WHERE s.tag GLOB 'scene*' AND o.tag GLOB 'object*' GROUP BY 1, 2;
)");
  const double import = seconds_of({"sqlite3", "-bail", "peer", ".read import.sql"}, folder);
  const double priors = seconds_of({"sqlite3", "-bail", "peer", ".read priors.sql"}, folder);
  figures.insert(figures.end(),
                 {{"sqlite3_import_1m_seconds", import}, {"sqlite3_priors_1m_seconds", priors}});
}

void measure(int millions, Figures& figures) {
  const Scratch folder;
  write_records(folder / "tags.jsonl", millions * kMillion);
  write_experiments(folder);
  const auto run = [&](const char* experiment) {
    return seconds_of({program(), "run", experiment, "--cache", "cache"}, folder);
  };
  figures.emplace_back(fmt::format("import_{}m_seconds", millions), run("import.toml"));
  figures.emplace_back(fmt::format("import_{}m_megabytes", millions), peak_megabytes());
  figures.emplace_back(fmt::format("priors_{}m_seconds", millions), run("priors.toml"));
  if (millions == 1) measure_sqlite(folder, figures);
}

}  // namespace
}  // namespace roomlab::testing

int main() try {
  roomlab::testing::Figures figures;
  for (const int millions : {1, 10}) roomlab::testing::measure(millions, figures);
  for (const auto& [name, value] : figures) fmt::print("{} {:.3g}\n", name, value);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
