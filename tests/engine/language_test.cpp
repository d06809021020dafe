#include <doctest/doctest.h>

#include "engine/toys.hpp"

namespace roomlab::engine {
namespace {

constexpr auto kOneSum = "[stages.a]\ntype = 'sum'\n";

TEST_CASE_FIXTURE(ToyLab, "mistakes are refused with file, line, cause and the nearest word") {
  const std::string a = kOneSum;
  CHECK(refusal("titel = 'x'") == "e.toml:1: unknown key 'titel'; did you mean 'title'?");
  CHECK(refusal("[stages.a]\ntype = 'sun'") == "e.toml:2: unknown stage type 'sun'; did you mean 'sum'?");
  CHECK(refusal(a + "timse = 2") == "e.toml:3: unknown key 'timse'; did you mean 'times'?");
  CHECK(refusal(a + "add = 5000") == "e.toml:3: 'add' cannot be 5000: it must be from -1000 to 1000");
  CHECK(refusal(a + "[params]\ntims = 2") == "e.toml:4: unknown parameter 'tims'; did you mean 'a.times'?");
  CHECK(refusal(a + "[sweep]\na.preset = ['paper', 'papre']")
            .starts_with("e.toml:4: 'preset' cannot be \"papre\""));
  CHECK(refusal(a + "[sweep]\na.add = 3") == "e.toml:4: 'a.add' must be a list of values to sweep");
  CHECK(refusal(a, {"a.add=x"}) == "--set: 'add' cannot be \"x\": it must be a whole number");
  CHECK(refusal(a + "add = '$n'") == "e.toml:1: the parameter 'n' needs a value");
  CHECK(refusal(a + "file = 'gone'").starts_with("e.toml:3: 'file' names 'gone', which is neither"));
  CHECK(refusal(a + "[metrics]\nv = 'a.valeu'") ==
        "e.toml:4: unknown metric 'a.valeu'; did you mean 'a.value'?");
  CHECK(refusal(a + "add = = 2").starts_with("e.toml:3: "));
  CHECK_FALSE(std::filesystem::exists(folder / "cache"));
}

TEST_CASE_FIXTURE(ToyLab, "a graph that cannot run is refused") {
  const std::string a = kOneSum;
  CHECK(refusal(a + "terms = 'a.sun'") == "e.toml:3: no stage gives 'a.sun'; did you mean 'a.sum'?");
  CHECK(refusal("[stages.w]\ntype = 'words'") ==
        "e.toml:1: the stage 'w' lacks its input 'number': The number.");
  CHECK(refusal(a + "terms = 'b.sum'\n[stages.b]\ntype = 'sum'\nterms = 'a.sum'") ==
        "e.toml:6: the stages form a cycle: a needs b needs a");
  CHECK(
      refusal(a +
              "[stages.w]\ntype = 'words'\nnumber = 'a.sum'\n[stages.b]\ntype = 'sum'\nterms = 'w.words'") ==
      "e.toml:8: 'terms' takes number, but 'w.words' is text");
  folder.write("pipelines/loop.toml", "[stages.again]\npipeline = 'loop'");
  CHECK(refusal("pipeline = 'loop'") == "pipelines/loop.toml:2: the pipeline 'loop' contains itself");
  CHECK(refusal("pipeline = 'lop'") == "e.toml:1: there is no 'lop' in pipelines/; did you mean 'loop'?");
}

TEST_CASE_FIXTURE(ToyLab, "input beyond the limits is refused") {
  std::string dotted = "a";
  std::string axis = "[0";
  for (int i = 1; i < 100'000; ++i) dotted += ".','";
  for (int i = 1; i < 400; ++i) axis += fmt::format(",{}", i);
  CHECK(refusal(dotted + " = 1").starts_with("e.toml:1: it has more than 10000 dots"));
  CHECK(refusal(dotted.substr(0, 401) + " = 1") == "e.toml:1: it is nested more than 32 deep");
  CHECK_THROWS_AS(parse_setting("add={" + dotted + " = 1}"), InputError);
  CHECK(refusal(std::string(2 << 20, ' ')).starts_with("e.toml: is larger than"));
  CHECK(refusal(fmt::format("{0}[sweep]\na.add = {1}]\na.times = {1}]", kOneSum, axis)) ==
        "e.toml:5: the sweep has more than the limit of 100000 cells");
}

TEST_CASE_FIXTURE(ToyLab, "settings apply in order: default, preset, pipeline, experiment, sweep, --set") {
  folder.write("pipelines/p.toml", "[params]\nn = 1\n[stages.a]\ntype = 'sum'\nadd = '$n'");
  const std::string base = "pipeline = 'p'\n";
  CHECK(run(base).metric("a.value") == 1);
  CHECK(run(base, {"a.preset=paper"}).metric("a.value") == 2);
  CHECK(run(base + "[params]\nn = 3").metric("a.value") == 3);
  CHECK(run(base + "[params]\na.add = 3\n[sweep]\nn = [4]").metric("n=4.a.value") == 4);
  CHECK(run(base + "[params]\na.add = 3", {"n=5"}).metric("a.value") == 5);
  CHECK(run(base + "[sweep]\nn = [4, 6]\n[metrics]\nv = 'n=4.a.value'", {"n=5"}).summary.measures.size() ==
        1);
}

TEST_CASE_FIXTURE(ToyLab, "a nested pipeline's references stay in the scope where they were written") {
  folder.write("pipelines/inner.toml", R"(needs = ['outside']
    stages.a = {type = 'sum', add = 20}
    stages.b = {type = 'sum', terms = ['a.sum', '$outside']})");
  const Run result = run(R"(stages.a = {type = 'sum', add = 1}
    stages.n = {pipeline = 'inner', outside = 'a.sum'}
    stages.c = {type = 'sum', terms = 'n.b.sum', report_as = 'last'}
    params.n.b.times = 2)");
  CHECK(result.metric("last.value") == 42);
}

TEST_CASE_FIXTURE(ToyLab, "tables and plots show means over seeds by variant") {
  const Run result = run(R"(stages.a = {type = 'sum', seeded = true}
    sweep = {'a.times' = [1, 10], seed = [1, 2, 3]}
    variants = {default = {}, more = {'a.add' = 2}}
    metrics.top = {of = 'a.value', best = 'a.value', among = 'times=1'}
    table = [{columns = {Sum = 'a.value'}}, {header = ['Ours', 'Theirs'], rows = [['{top}', 0.9]]}]
    plot = [{x = 'a.times', y = 'a.value'}])");
  CHECK(result.metric("a.times=10.a.value") == 20);
  CHECK(result.summary.measures.at("more,a.times=10.a.value").deviation == 10);
  CHECK(result.metric("top") == 40);

  const Findings& own = result.summary.sections.front().second;
  CHECK(own.tables[0].header == std::vector<std::string>{"Variant", "a.times", "Sum"});
  CHECK(std::get<Estimate>(own.tables[0].rows[2][2]).value == 4);
  CHECK(std::get<Estimate>(own.tables[1].rows[0][0]).high == 50);
  CHECK(own.plots[0].series[1].y == std::vector<double>{4, 40});
  CHECK(own.origins.begin()->simulated);
  CHECK(std::get<double>(result.summary.sections[1].second.tables[0].rows[0][0]) == 2);
}

TEST_CASE("a value on the command line is TOML, or else bare text") {
  CHECK(parse_setting("a=0.5").value == Value{0.5});
  CHECK(parse_setting("a=my file.toml").value == Value{"my file.toml"});
  CHECK(parse_setting("a=[living room, hall]").value == parse_setting("a=['living room','hall']").value);
  CHECK_THROWS_AS(parse_setting("a"), InputError);
}

}  // namespace
}  // namespace roomlab::engine
