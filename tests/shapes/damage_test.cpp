#include <doctest/doctest.h>

#include "shapes/tiny_model.hpp"
#include "support/forgery.hpp"

namespace roomlab::shapes {

TEST_CASE("a word model whose parts do not fit together is refused") {
  using testing::is_refused_with;
  const WordModel model = testing::tiny_word_model();
  CHECK_FALSE(is_refused_with(model, [](WordModel&) {}));
  CHECK(is_refused_with(model, [](WordModel& m) { m.lexicon.tokens.compounds[0].parts[1] = 2; }));
  CHECK(is_refused_with(model, [](WordModel& m) { m.lexicon.tokens.compounds[0].parts.resize(5); }));
  CHECK(is_refused_with(model, [](WordModel& m) { m.lexicon.tokens.compounds[0].sources[0] = -1; }));
  CHECK(is_refused_with(model, [](WordModel& m) { m.lexicon.tokens.transformations.pop_back(); }));
  CHECK(is_refused_with(model, [](WordModel& m) { m.lexicon.translation.table.values.clear(); }));
  CHECK(is_refused_with(model, [](WordModel& m) { m.lexicon.weights->coefficients = learn::Matrix(1, 3); }));
  CHECK(is_refused_with(model, [](WordModel& m) { m.lexicon.calibration.weights.clear(); }));
}

}  // namespace roomlab::shapes
