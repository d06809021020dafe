#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <thread>

#include "engine/toys.hpp"
#include "roomlab/engine/ledger.hpp"

namespace roomlab::engine {
namespace {

using Labels = std::vector<std::string>;

constexpr auto kChain = R"(stages.a = {type = 'sum', file = 'n.txt'}
  stages.b = {type = 'sum', terms = 'a.sum', add = 1}
  stages.c = {type = 'sum', terms = 'b.sum', times = 2}
)";

TEST_CASE_FIXTURE(ToyLab, "only what a change reaches is computed again") {
  folder.write("n.txt", "4");
  CHECK(run(kChain).labels() == Labels{"a", "b", "c"});
  CHECK(run(std::string("# A comment\n") + kChain, {"seed=9", "a.times=1"}).labels().empty());
  CHECK(run(kChain, {"b.add=2"}).labels() == Labels{"b", "c"});

  folder.write("n.txt", "04");
  CHECK(run(kChain).labels() == Labels{"a"});
  folder.write("n.txt", "09");
  CHECK(run(kChain).metric("c.value") == 20);
  folder.write("data/elsewhere.txt", "09");
  CHECK(run("stages.renamed = {type = 'sum', file = 'elsewhere.txt'}").labels().empty());
}

TEST_CASE_FIXTURE(ToyLab, "cells share upstream stages, and one that fails stops no other") {
  folder.write("n.txt", "4");
  const Run result = run(std::string(kChain) + "sweep = {'b.add' = [1, 9, 2], seed = [1, 2]}");
  CHECK(result.plan.tasks.size() == 7);
  CHECK(result.labels(Outcome::Status::failed) == Labels{"b [b.add=9]"});
  CHECK(result.labels(Outcome::Status::skipped) == Labels{"c [b.add=9]"});
  CHECK(result.metric("b.add=2.c.value") == 12);
  CHECK(std::filesystem::is_empty(folder / "cache/work"));
}

TEST_CASE_FIXTURE(ToyLab, "a damaged entry is computed again") {
  folder.write("n.txt", "400");
  const Run first = run(kChain);
  std::filesystem::resize_file(first.outcomes[1].entry->path_of("sum"), 1);
  std::filesystem::resize_file(first.outcomes[2].entry->folder / "entry", 70);
  const Run second = run(kChain);
  CHECK(second.labels() == Labels{"b", "c"});
  CHECK(second.metric("c.value") == 802);
}

TEST_CASE_FIXTURE(ToyLab, "a source resumes, is reused, and keeps its old snapshot when refreshed") {
  constexpr auto kHarvest = "stages.web = {type = 'flaky'}";
  CHECK(run(kHarvest).labels(Outcome::Status::failed) == Labels{"web"});
  CHECK(run(kHarvest).labels() == Labels{"web"});
  CHECK(run(kHarvest, {}).labels().empty());
  CHECK(run(kHarvest, {}, true).labels(Outcome::Status::failed) == Labels{"web"});
  CHECK(run(kHarvest).labels(Outcome::Status::cached) == Labels{"web"});
  CHECK(run(kHarvest, {}, true).labels() == Labels{"web"});
  CHECK(std::distance(std::filesystem::directory_iterator(folder / "cache/sources"), {}) == 2);
}

TEST_CASE("any graph gives what direct evaluation gives, with two runs on one cache") {
  CHECK(rc::check([] {
    std::vector<int> expected;
    std::string experiment;
    for (int i = 0, count = *rc::gen::inRange(1, 8); i < count; ++i) {
      expected.push_back(2 * *rc::gen::inRange(0, 3));
      std::string stage = fmt::format("stages.s{} = {{type = 'sum', add = {}, terms = [", i, expected[i]);
      for (int from = 0; from < i; ++from) {
        if (!*rc::gen::arbitrary<bool>()) continue;
        stage += fmt::format("'s{}.sum',", from);
        expected[i] += expected[from];
      }
      experiment.insert(0, stage + "]}\n");
    }
    const ToyLab lab;
    const std::jthread rival([&] { lab.run(experiment); });
    const ToyLab::Run result = lab.run(experiment);
    for (std::size_t i = 0; i < expected.size(); ++i)
      RC_ASSERT(result.metric(fmt::format("s{}.value", i)) == expected[i]);
  }));
}

TEST_CASE_FIXTURE(ToyLab, "the ledger gives back a run, and explains a change") {
  folder.write("n.txt", "4");
  Ledger ledger(folder / "cache");
  for (const char* assignment : {"b.add=1", "b.add=2"}) {
    const Run result = run(kChain, {assignment});
    RunRecord record = open_record({.name = "'; drop table runs", .seeds = {1}}, "roomlab run");
    ledger.write(record);
    CHECK(ledger.read(record.id).outcome == "unfinished");
    close_record(record, result.plan, result.outcomes, result.summary.measures);
    ledger.write(record);
  }
  REQUIRE(ledger.list("'; drop table runs").size() == 2);
  CHECK(ledger.read(2).outcome == "done");
  CHECK(ledger.read(2).measures.at("c.value").mean == 12);
  CHECK(describe_changes(ledger.read(1).stages[1].ingredients, ledger.read(2).stages[1].ingredients) ==
        "option add (1 to 2)");
  CHECK_THROWS_AS(ledger.read(3), InputError);
}

}  // namespace
}  // namespace roomlab::engine
