#include "roomlab/shapes/nouns.hpp"

#include <doctest/doctest.h>

#include "roomlab/core/error.hpp"

namespace roomlab::shapes {
namespace {

std::string heads_of(std::string_view caption, const NounOptions& options = {}) {
  const NounFinder finder(options);
  std::string heads;
  for (const int noun : finder.find(caption)) heads += (heads.empty() ? "" : "+") + finder.nouns()[noun];
  return heads;
}

}  // namespace

TEST_CASE("head nouns of captions") {
  CHECK(heads_of("Table lamp, white") == "lamp");
  CHECK(heads_of("  DESK\u00a0LAMP\r") == "lamp");
  CHECK(heads_of("Table with lamp") == "table+lamp");
  CHECK(heads_of("Table+2 chairs") == "table+chair");
  CHECK(heads_of("Three-seat sofa-bed, chest grey") == "sofa+bed");
  CHECK(heads_of("Children\u2019s \u201cbenches\u201d and shelves") == "bench+shelf");
  CHECK(heads_of("\u00abChair\u00ae\u00bb \u2022 table\u2026") == "table+chair");
  CHECK(heads_of("Table\u2009lamp") == "lamp");
  CHECK(heads_of("Bedside table") == "table");
  CHECK(heads_of("Armchair") == "armchair");
  CHECK(heads_of("Chair and chair") == "chair");
  CHECK(heads_of(", table").empty());
  CHECK(heads_of("").empty());
}

TEST_CASE("users extend the nouns, and overrule the rules") {
  const NounOptions options{
      .extra_nouns = {"Chaise longue", "Kommode", "f\u00e5t\u00f6lj", "TABLE"},
      .phrases = {{"couch", {"sofa"}}, {"chair cushion", {}}, {"stool lamp", {"stool", "lamp"}}}};
  CHECK(heads_of("Couches with chaise longues", options) == "sofa+Chaise longue");
  CHECK(heads_of("F\u00e5t\u00f6lj & kommode", options) == "Kommode+f\u00e5t\u00f6lj");
  CHECK(heads_of("Chair cushion", options).empty());
  CHECK(heads_of("LED stool lamp", options) == "stool+lamp");
  CHECK(heads_of("Table", options) == "table");
  CHECK_THROWS_WITH_AS(heads_of("", {.phrases = {{"couch", {"soffa"}}}}),
                       doctest::Contains("did you mean 'sofa'"), InputError);
  CHECK_THROWS_AS(heads_of("", {.extra_nouns = {"42"}}), InputError);
}

}  // namespace roomlab::shapes
