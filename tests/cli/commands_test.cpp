// What someone meets first: help, completion and a new folder.

#include <sstream>

#include "cli/lab.hpp"

namespace roomlab::testing {
namespace {

/// What bash offers for the last of these words, one a line.
std::string completions(const std::vector<std::string>& words, const std::filesystem::path& folder) {
  constexpr auto kPressTab = R"sh(source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
    read -r _ _ _ _ function _ < <(complete -p roomlab); $function "$1"; printf '%s\n' "${COMPREPLY[@]}")sh";
  std::vector<std::string> arguments{"bash", "-c", kPressTab, source_folder() / "scripts/completion.bash",
                                     program()};
  arguments.insert(arguments.end(), words.begin(), words.end());
  return Child(arguments, folder).wait().out;
}

TEST_CASE_FIXTURE(Lab, "every command has help with an example") {
  std::istringstream names(completions({""}, folder.path()));
  int count = 0;
  for (std::string name; names >> name; ++count) {
    const Exit help = run_roomlab({name, "--help"}, folder.path());
    CHECK(help.code == 0);
    CHECK(mentions(help.out, "example:\n  roomlab " + name));
    CHECK(run_roomlab({"help", name}, folder.path()).out == help.out);
  }
  CHECK(count >= 14);
}

TEST_CASE_FIXTURE(Lab, "bash completes commands, flags, names and settings") {
  folder.write("experiments/real/mine.toml", "");
  const auto offered = [&](const std::vector<std::string>& words) {
    return completions(words, folder.path());
  };
  CHECK(offered({"ru"}) == "run\nruns\n");
  CHECK(offered({"run", "--help", "--dr"}) == "--dry-run\n");
  CHECK(offered({"run", "real/m"}) == "real/methods\nreal/mine\n");
  CHECK(offered({"run", "experiments/real/"}) == "experiments/real/mine.toml\n");
  CHECK(offered({"inspect", "nyu"}) == "nyuv2\nnyuv2-33\n");
  CHECK(offered({"stages", "train_d"}) == "train_detectors\n");
  CHECK(offered({"run", "quickstart", "--set", "detectors.pre"}) == "detectors.preset=\n");
  CHECK(offered({"run", "quickstart", "--set", "detectors.preset", "="}) == "default\npaper\n");
  CHECK(offered({"run", "quickstart", "--out", ""}) == "\n");  // Bash then offers files.
}

TEST_CASE_FIXTURE(Lab, "init gives experiments that are ready to run, and replaces nothing") {
  folder.write("README.md", "mine");
  REQUIRE(run_roomlab({"init", "."}, folder.path()).code == 0);
  CHECK(read("README.md") == "mine");
  CHECK(roomlab({"run", "experiments/rooms.toml", "--dry-run"}).code == 0);
  CHECK(roomlab({"run", "experiments/quickstart.toml", "--dry-run"}).code == 0);
  CHECK(mentions(roomlab({"run", "rooms", "--set", "corpus=photos", "--data", "data"}).err, "data/photos"));
  CHECK(run_roomlab({"init", "README.md"}, folder.path()).code == 2);
}

TEST_CASE_FIXTURE(Lab, "an experiment's name finds one's own before the built-in one") {
  CHECK(mentions(roomlab({"run", "quickstart", "--dry-run"}).out, "detectors"));
  CHECK(mentions(roomlab({"run", "quikstart"}).err, "did you mean 'quickstart'?"));
  folder.write("experiments/quickstart.toml", "stages.own = {type = 'file', path = 'quickstart.toml'}");
  CHECK(mentions(roomlab({"run", "quickstart", "--dry-run"}).out, "1 of 1 stages would run"));
}

}  // namespace
}  // namespace roomlab::testing
