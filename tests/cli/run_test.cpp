#include <csignal>

#include "cli/lab.hpp"

namespace roomlab::testing {
namespace {

/// Two commands in a row. The second writes half its output, and goes on only once there is a file "go".
struct TwoSteps : Lab {
  TwoSteps() {
    folder.write("first.sh", "printf %s $1 > \"$2\"");
    folder.write("second.sh", R"sh(cd "$(dirname "$0")"; cat "$1" > "$2"; touch waiting
      while [ ! -e go ] && [ -e waiting ]; do sleep 0.02; done
      printf 0 >> "$2"; echo "{\"value\": $(cat "$2")}" > "$3")sh");
    folder.write("e.toml", R"(params.n = "4"
      stages.first = {type = "command", run = ["sh", "first.sh", "$n", "{output}"]}
      stages.second = {type = "command", inputs = "first.output", outputs = "ten.txt", run = ["sh", "second.sh", "{input}", "{ten}", "{metrics}"]}
      export."ten.txt" = "second.ten")");
  }
};

TEST_CASE_FIXTURE(TwoSteps, "a killed run resumes, with nothing half written") {
  int signal = SIGKILL;
  SUBCASE("kill -9") {}
  SUBCASE("Ctrl-C") { signal = SIGINT; }
  Child run(command({"run", "e.toml"}), folder.path());
  wait_until([&] { return has("waiting"); });
  CHECK(roomlab({"gc"}).code == 1);
  run.send(signal);
  CHECK(run.wait().code == 128 + signal);
  CHECK_FALSE(has("results/e/metrics.json"));

  folder.write("go", "");
  const Exit again = roomlab({"run", "e.toml"});
  CHECK(again.code == 0);
  CHECK(mentions(again.err, "1 stages computed, 1 cached"));
  CHECK(read("results/e/ten.txt") == "40");
  CHECK(read("results/e/metrics.json") == "{\n  \"second.value\": 40.0\n}\n");
  CHECK(std::filesystem::is_empty(folder / "cache/work"));
  CHECK(mentions(roomlab({"runs"}).out, "unfinished"));
}

TEST_CASE_FIXTURE(TwoSteps, "a dry run says what would run and why, and changes nothing") {
  folder.write("go", "");
  CHECK(mentions(roomlab({"run", "e.toml", "--dry-run"}).out, "2 of 2 stages would run"));
  CHECK_FALSE(has("cache"));
  REQUIRE(roomlab({"run", "e.toml"}).code == 0);
  CHECK(mentions(roomlab({"run", "e.toml", "--dry-run"}).out, "0 of 2 stages would run"));
  folder.write("second.sh", "true");
  CHECK(mentions(roomlab({"run", "e.toml", "--dry-run"}).out, "second  changed: code of second.sh"));
  CHECK(mentions(roomlab({"run", "e.toml"}).err, "did not write its output 'ten'"));
}

TEST_CASE_FIXTURE(Lab, "a run that cannot write says so, and the same command then succeeds") {
  folder.write("big", std::string(3 << 20, 'x'));
  folder.write("e.toml", "stages.copy = {type = 'file', path = 'big'}\nexport.copy = 'copy.file'");
  std::vector<std::string> limited = command({"run", "e.toml"});
  limited.insert(limited.begin(), {"prlimit", "--fsize=1000000"});
  const Exit full = Child(limited, folder.path()).wait();
  CHECK(full.code == 1);
  CHECK(mentions(full.err, "FAILED    copy"));
  CHECK(roomlab({"run", "e.toml"}).code == 0);
  CHECK(read("results/e/copy") == read("big"));
}

TEST_CASE_FIXTURE(Lab, "exit codes tell a failed cell from bad input") {
  folder.write(
      "e.toml",
      R"(stages.s = {type = "command", run = ["sh", "-c", "echo {seed} is bad; [ {seed} != 2 ] && echo '{\"x\": 1}' > {metrics}"], outputs = []}
    sweep.seed = [1, 2, 3])");
  const Exit partly = roomlab({"run", "e.toml"});
  CHECK(partly.code == 1);
  CHECK(mentions(partly.err, "2 is bad"));
  CHECK(mentions(read("results/e/metrics.json"), "s.x"));
  CHECK(roomlab({"run", "e.toml", "--set", "seed=3"}).code == 0);

  CHECK(roomlab({"run", "absent.toml"}).code == 2);
  CHECK(mentions(roomlab({"run", "e.toml", "--out", "cache"}).err, "both the output folder and the cache"));
  CHECK(roomlab({"run", "e.toml", "-j", "0"}).code == 2);
  CHECK(mentions(roomlab({"run", "e.toml", "--dryrun"}).err, "did you mean '--dry-run'?"));
  CHECK(mentions(roomlab({"run", "e.toml", "--set", "s.run=['sh','{imput}']"}).err, "did you mean 'input'?"));
  CHECK(mentions(roomlab({"run", "e.toml", "--set", "s.outputs=input.csv"}).err, "a name of its own"));
  CHECK(mentions(roomlab({"run", "e.toml", "--set", "s.run=no-such-program"}).err, "is neither on PATH"));
}

TEST_CASE_FIXTURE(Lab, "no shell reads a command's arguments") {
  folder.write("say.sh", R"(printf %s "$1" > "$2")");
  folder.write("e.toml",
               "stages.s = {type = 'command', run = ['sh', 'say.sh', '; `ls` ${HOME} *', "
               "'{output}']}\nexport.said = 's.output'");
  CHECK(roomlab({"run", "e.toml"}).code == 0);
  CHECK(read("results/e/said") == "; `ls` ${HOME} *");
}

}  // namespace
}  // namespace roomlab::testing
