// Whatever befalls a run or its cache, the outcome is the right result or a clear error.

#include <csignal>
#include <deque>
#include <map>

#include "cli/lab.hpp"
#include "roomlab/core/seed.hpp"

namespace roomlab::testing {
namespace {

namespace fs = std::filesystem;

/// A short experiment that writes databases, models and tables, and what it gives when left in peace.
struct Undisturbed : Lab {
  using Files = std::map<std::string, std::string>;

  Files expected;
  std::chrono::steady_clock::duration duration{};

  Undisturbed() {
    folder.write("corpora/few.toml", R"(format = "simulated"
      simulate = "views"
      views = {scenes = ["office", "hall"], train_rooms = 4, test_rooms = 2, frames = 1, scale = 0.5})");
    folder.write("e.toml", R"(pipeline = "rooms"
      params = {corpus = "few", "split.folds" = 2, "fisher.describe.words" = 4, "fisher.describe.dimensions" = 8}
      export."rooms.model" = "bundle.model")");
    const auto start = std::chrono::steady_clock::now();
    expected = run_to_end();
    duration = std::chrono::steady_clock::now() - start;
    REQUIRE(expected.contains("rooms.predictions.csv"));
  }

  /// All but the report, which tells the time.
  Files results(const fs::path& out) const {
    Files files;
    for (const fs::path& file : fs::directory_iterator(folder / out)) {
      if (file.extension() != ".html") files[file.filename()] = read_file(file);
    }
    return files;
  }
  Files run_to_end() const {
    const Exit exit = roomlab({"run", "e.toml"});
    REQUIRE_MESSAGE(exit.code == 0, exit.err);
    return results("results/e");
  }
  void start_afresh() const {
    fs::remove_all(folder / "cache");
    fs::remove_all(folder / "results");
  }
};

TEST_CASE_FIXTURE(Undisturbed, "runs killed at 100 random moments resume to the same bytes") {
  Random random({1});
  start_afresh();
  for (int kills = 0; kills < 100;) {
    Child run(command({"run", "e.toml"}), folder.path());
    // Short lives are likelier, as a run that resumes has little left to do.
    std::this_thread::sleep_for(duration * std::pow(random.uniform(), 2));
    run.send(SIGKILL);
    const Exit exit = run.wait();
    if (exit.code == 128 + SIGKILL) {
      ++kills;
      continue;
    }
    REQUIRE_MESSAGE(exit.code == 0, exit.err);
    CHECK((results("results/e") == expected));
    CHECK(fs::is_empty(folder / "cache/work"));
    start_afresh();
  }
  CHECK((run_to_end() == expected));
}

TEST_CASE_FIXTURE(Undisturbed, "a run that meets a limit on file size names the file, and later resumes") {
  start_afresh();
  int refusals = 0;
  for (int bytes = 1000; bytes < 1'000'000; bytes += bytes / 2) {
    std::vector<std::string> limited = command({"run", "e.toml"});
    limited.insert(limited.begin(), {"prlimit", "--fsize=" + std::to_string(bytes)});
    const Exit exit = Child(limited, folder.path()).wait();
    if (exit.code == 0) break;
    ++refusals;
    CHECK_MESSAGE(exit.code == 1, exit.err);
    CHECK_MESSAGE((mentions(exit.err, "/cache/") || mentions(exit.err, "results/e/")), exit.err);
  }
  CHECK(refusals > 5);
  CHECK((run_to_end() == expected));
}

TEST_CASE_FIXTURE(Undisturbed, "any file of the stage cache may be cut short, changed or lost") {
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder / "cache/stages")) {
    if (entry.is_regular_file()) files.push_back(entry);
  }
  std::ranges::sort(files);
  REQUIRE(files.size() > 15);
  for (std::size_t i = 0; i < files.size(); ++i) {
    std::string bytes = read_file(files[i]);
    bytes[bytes.size() / 2] ^= 1;
    if (i % 3 == 0) fs::resize_file(files[i], bytes.size() / 2);
    if (i % 3 == 1) write_file(files[i], bytes);
    if (i % 3 == 2) fs::remove(files[i]);
    const Exit exit = roomlab({"run", "e.toml"});
    CHECK_MESSAGE(mentions(exit.err, " 1 stages computed"), files[i], exit.err);
    CHECK((results("results/e") == expected));
  }
}

TEST_CASE_FIXTURE(Undisturbed, "a ledger that is cut short is reported, and left as it is") {
  const fs::path ledger = folder / "cache/ledger.sqlite";
  const std::string whole = read_file(ledger);
  for (const std::size_t size : {std::size_t{50}, whole.size() / 2, whole.size() - 4096}) {
    write_file(ledger, whole.substr(0, size));
    for (const Exit& exit : {roomlab({"run", "e.toml"}), roomlab({"runs"}), roomlab({"gc"})}) {
      CHECK(exit.code == 1);
      CHECK_MESSAGE(mentions(exit.err, "ledger.sqlite: is damaged"), exit.err);
    }
    CHECK((read_file(ledger) == whole.substr(0, size)));
  }
  fs::remove(ledger);
  CHECK(mentions(roomlab({"run", "e.toml"}).err, " 0 stages computed"));
}

TEST_CASE_FIXTURE(Undisturbed, "four processes share an empty cache") {
  for (int round = 0; round < 3; ++round) {
    start_afresh();
    std::deque<Child> runs;
    for (const char* out : {"results/a", "results/b", "results/e", "results/e"})
      runs.emplace_back(command({"run", "e.toml", "--out", out}), folder.path());
    for (Child& run : runs) {
      const Exit exit = run.wait();
      CHECK_MESSAGE(exit.code == 0, exit.err);
    }
    for (const char* out : {"results/a", "results/b", "results/e"}) CHECK((results(out) == expected));
    CHECK(std::ranges::count(roomlab({"runs"}).out, '\n') == 1 + 4);
    CHECK(mentions(roomlab({"run", "e.toml"}).err, " 0 stages computed"));
  }
}

}  // namespace
}  // namespace roomlab::testing
