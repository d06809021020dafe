#include "roomlab/shapes/lexicon.hpp"

#include <doctest/doctest.h>

#include "roomlab/core/error.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/core/model_file.hpp"
#include "shapes/drawings.hpp"
#include "support/support.hpp"

namespace roomlab::shapes {
namespace {

/// Learns from the figures' names, and never sees their boxes.
WordModel learn_figures(const LexiconOptions& options) {
  const Dataset pictures = testing::figure_pictures(54, {1});
  const Vocabulary vocabulary = learn_vocabulary(
      pictures, {.edges = {.size = 64}, .chain = {20, 60}, .fragments = 160, .classes = 80}, {1});
  const Matches matches = match_pictures(vocabulary, pictures);
  std::vector<Example> examples;
  for (const Record& record : pictures.records) {
    Example& example =
        examples.emplace_back(Example{&matches.of(record.id), {}, std::stoi(record.id), record.fold});
    for (const Annotation& figure : record.annotations) example.words.push_back(figure.object);
  }
  return {vocabulary, learn_lexicon(vocabulary, examples, testing::kFigureNames, options).lexicon};
}

/// Classes 0 and 1 are in the pictures of words 0 and 1 alike: side by side for one, stacked for the other.
PictureMatch arranged_picture(int word, Random& random) {
  PictureMatch picture{128, 128, {0, 0, 128, 128}, std::vector<ClassMatch>(3)};
  const auto place = [&](int fragment_class, cv::Point at) {
    picture.classes[fragment_class].hits[0] = {10, static_cast<std::uint8_t>(at.x + random.integer(-2, 2)),
                                               static_cast<std::uint8_t>(at.y + random.integer(-2, 2))};
  };
  const cv::Point anchor{random.integer(10, 70), random.integer(10, 70)};
  place(word == 2 ? 2 : 0, anchor);
  if (word < 2) place(1, anchor + (word == 0 ? cv::Point(40, 0) : cv::Point(0, 40)));
  return picture;
}

}  // namespace

TEST_CASE("Eq. 8 is a mean of Gaussians, without the picture's own series") {
  const Compound compound{.parts = {0, 1}, .occurrences = {{0, {0, 10}, {0, 0}}, {1, {0, 13}, {0, 4}}}};
  CHECK(compound.relation(0, 1, {10, 0}, 5, kNewGroup) == doctest::Approx((1 + std::exp(-0.5)) / 2));
  CHECK(compound.relation(1, 0, {-10, 0}, 5, 0) == doctest::Approx(std::exp(-0.5)));
}

TEST_CASE("a compound tells apart words that differ only in the arrangement of their parts") {
  Random random({3});
  std::vector<PictureMatch> pictures(60);
  std::vector<Example> examples;
  for (int i = 0; i < 60; ++i) {
    pictures[i] = arranged_picture(i % 3, random);
    examples.push_back({&pictures[i], {i % 3}, i, i % 4});
  }
  const Vocabulary vocabulary{.classes = std::vector<FragmentClass>(3)};
  const auto held_out_right = [&](int rounds) {
    const LexiconOptions options{
        .scoring = LexiconOptions::Scoring::translation, .presence = 1, .compounds = {.rounds = rounds}};
    const TrainedLexicon trained = learn_lexicon(vocabulary, examples, {"row", "column", "dot"}, options);
    CHECK(trained.lexicon.tokens.compounds.empty() == (rounds == 0));
    int right = 0;
    for (int i = 0; i < 60; ++i)
      right += std::ranges::max(trained.held_out[i], {}, &Detection::probability).object == i % 3;
    return right;
  };
  CHECK(held_out_right(0) <= 42);
  CHECK(held_out_right(1) >= 57);
  CHECK_THROWS_AS(learn_lexicon(vocabulary, std::span(examples).first(1), {"row", "column"}, {}), InputError);
  CHECK_THROWS_WITH_AS(learn_lexicon({}, examples, {"row", "column"}, {}),
                       doctest::Contains("matched with 3"), InputError);
}

TEST_CASE("figures in new pictures are named and placed, by weights and by translation") {
  for (LexiconOptions options : {LexiconOptions{}, LexiconOptions::paper()}) {
    options.presence = 0.5F;
    const WordModel model = learn_figures(options);
    const Matcher matcher(model.vocabulary);
    const Dataset pictures = testing::figure_pictures(24, {2});
    int named = 0;
    int placed = 0;
    int invented = 0;
    for (std::size_t i = 0; i < pictures.size(); ++i) {
      const std::vector<Annotation>& figures = pictures.records[i].annotations;
      for (const Detection& word : model.lexicon.describe(matcher.match(pictures.load(i).colour))) {
        const auto figure = std::ranges::find(figures, word.object, &Annotation::object);
        (figure == figures.end() ? invented : named) += word.probability > 0.5;
        placed += figure != figures.end() && iou(figure->box, word.box) > 0.5;
      }
    }
    CHECK(named >= 34);  // Of 36.
    CHECK(placed >= 34);
    CHECK(invented <= 2);
    for (const Detection& word : model.lexicon.describe(matcher.match(cv::Mat3b(9, 9, cv::Vec3b())))) {
      CHECK(std::isfinite(word.probability));
    }
  }
}

TEST_CASE("a word model is the same bytes on any number of threads, and survives saving") {
  const testing::Scratch scratch;
  with_threads(1, [&] { save_model(scratch / "one", learn_figures({})); });
  const WordModel model = learn_figures({});
  save_model(scratch / "many", model);
  CHECK(read_file(scratch / "one") == read_file(scratch / "many"));
  const auto loaded = load_model<WordModel>(scratch / "one");
  const cv::Mat3b picture = testing::figure_pictures(2, {9}).load(1).colour;
  CHECK(loaded.lexicon.describe(Matcher(loaded.vocabulary).match(picture)) ==
        model.lexicon.describe(Matcher(model.vocabulary).match(picture)));
}

}  // namespace roomlab::shapes
