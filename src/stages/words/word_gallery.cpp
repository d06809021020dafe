#include <ranges>

#include "roomlab/core/model_file.hpp"
#include "roomlab/core/score_table.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/draw/draw.hpp"
#include "roomlab/shapes/figures.hpp"
#include "stages/records.hpp"
#include "stages/words/kinds.hpp"

namespace roomlab::stages {
namespace {

/// Draws what a model has learned, on the pictures that it learned from.
struct TokenPainter {
  shapes::WordModel model;
  shapes::Matches matches;
  FramesById frames;
  ScoreTable nouns;

  /// The training picture of the word that a compound fits best.
  const std::string& showcase(const shapes::Compound& compound, int word) const {
    const std::optional<int> noun = find_label(nouns.columns, model.lexicon.words[word]);
    const auto misfit = [&](std::size_t i) -> int {
      if (!noun || nouns.row(i)[*noun] == 0) return shapes::kNoMatch + 1;
      return model.lexicon.tokens.match(compound, matches.of(nouns.items[i])).cost;
    };
    const std::size_t best =
        std::ranges::min(std::views::iota(std::size_t{0}, nouns.items.size()), {}, misfit);
    return nouns.items[best];
  }

  Picture paint(int token, int word) const {
    const shapes::Tokens& tokens = model.lexicon.tokens;
    const std::string chance = fmt::format("t = {:.2f}", model.lexicon.translation.table(token, word));
    if (token < tokens.classes()) {
      const shapes::FragmentClass& cluster = model.vocabulary.classes[token];
      return {draw::to_png(shapes::draw_class(cluster, model.lexicon.canvas)),
              fmt::format("class of {}, {}", cluster.members.size(), chance)};
    }
    const shapes::Compound& compound = tokens.compounds[token - tokens.classes()];
    const std::string& best = showcase(compound, word);
    const cv::Mat3b picture = frames.load(best).colour;
    return {draw::to_png(shapes::draw_compound(model, compound, picture, matches.of(best))),
            fmt::format("compound of {}, seen {} times, {}", compound.parts.size(),
                        compound.occurrences.size(), chance)};
  }

  Gallery paint_word(int word, int each) const {
    Gallery gallery{
        fmt::format("The shapes of \"{}\"", model.lexicon.words[word]),
        "Its most telling fragment classes and compounds. t is the chance that each translates to it."};
    for (const bool wants_class : {true, false}) {
      int left = each;
      for (const shapes::Voter& voter : model.lexicon.voters[word]) {
        const bool is_class = voter.token < model.lexicon.tokens.classes();
        if (is_class == wants_class && left-- > 0) gallery.pictures.push_back(paint(voter.token, word));
      }
    }
    return gallery;
  }

  Gallery paint_tests(const std::vector<Record>& records) const {
    Gallery gallery{
        "Words in test pictures",
        "Evenly spaced pictures, with the likeliest word and any other that is likelier than not."};
    for (const Record& record : records) {
      const std::vector<Detection> words = model.lexicon.describe(matches.of(record.id));
      const cv::Mat3b picture = frames.load(record.id).colour;
      const float least = std::min(0.5F, std::ranges::max(words, {}, &Detection::probability).probability);
      gallery.pictures.push_back(
          {draw::to_jpeg(draw::with_detections(picture, words, model.lexicon.words, least)), record.id});
    }
    return gallery;
  }
};

struct WordGallery : Stage {
  Path model;
  Path matches;
  Path frames;
  Path nouns;
  int tokens = 3;
  int pictures = 12;

  void describe(Signature& signature) override {
    signature.input("model", model, kWordModel, "The word model.");
    signature.input("matches", matches, kFragmentMatches, "The matches of its fragment classes.");
    signature.input("frames", frames, kCorpus, "Training and test pictures.");
    signature.input("nouns", nouns, kNouns, "The head nouns of the training captions.");
    signature.options.add("tokens", tokens, "Classes, and compounds, to show for each word.").within(0, 50);
    signature.options.add("pictures", pictures, "Test pictures to show.").within(0, 500);
  }

  void run(Context& context) const override {
    const Dataset dataset = corpus::open_dataset(frames);
    const TokenPainter painter{load_model<shapes::WordModel>(model), load_model<shapes::Matches>(matches),
                               FramesById(dataset), load_model<ScoreTable>(nouns)};
    std::vector<Gallery>& galleries = context.findings.galleries;
    galleries = parallel_map(painter.model.lexicon.words.size(), [&](std::size_t word) {
      return painter.paint_word(static_cast<int>(word), tokens);
    });
    galleries.push_back(painter.paint_tests(evenly_spaced(boxed_records(dataset, Side::test, {}), pictures)));
    std::erase_if(galleries, [](const Gallery& gallery) { return gallery.pictures.empty(); });
  }
};

const Registration<WordGallery> kWordGallery("word_gallery",
                                             "Shows each word's fragment classes and compounds (Fig. 3).");

}  // namespace
}  // namespace roomlab::stages
