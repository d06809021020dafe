#include <nlohmann/json.hpp>
#include <opencv2/imgcodecs.hpp>

#include "cli/lab.hpp"
#include "roomlab/core/box.hpp"
#include "shapes/drawings.hpp"

namespace roomlab::testing {
namespace {

std::string word_experiment(const std::string& folder) {
  return source_folder() / "experiments" / folder / "word-shapes.toml";
}

/// A user's own captioned pictures, of things that the built-in word list does not know.
struct CaptionedFigures : Lab {
  CaptionedFigures() {
    const Dataset figures = figure_pictures(60, {1});
    std::string listing = "id,image,caption,split\n";
    for (std::size_t i = 0; i < figures.size(); ++i) {
      std::vector<std::string> names;
      for (const Annotation& figure : figures.records[i].annotations)
        names.push_back(kFigureNames[figure.object]);
      listing += fmt::format("{0},{0}.png,\"Grey {1}, no disc\",{2}\n", i, fmt::join(names, " and "),
                             i < 48 ? "train" : "test");
      std::filesystem::create_directories(folder / "figures");
      cv::imwrite(folder / fmt::format("figures/{}.png", i), figures.load(i).colour);
    }
    folder.write("figures/frames.csv", listing);
    folder.write("figures.toml",
                 fmt::format("format = 'frames'\nroot = '{}'", (folder / "figures").string()));
    folder.write("words.toml", R"(pipeline = "word-shapes"
      export."words.model" = "words.model"
      [params]
      corpus = "figures.toml"
      classes = {fragments = 160, classes = 80, edges.size = 64, chain = {shortest = 20, longest = 60}}
      words.presence = 0.4
      hog_words.size = 64)");
  }
};

TEST_CASE_FIXTURE(CaptionedFigures,
                  "words are learned from a user's captions, and predicted in a new picture") {
  const Exit unknown = roomlab({"run", "words.toml"});
  CHECK(unknown.code != 0);
  CHECK(mentions(unknown.err, "extra_nouns"));

  const Exit run = roomlab(
      {"run", "words.toml", "--out", "out", "--set", "captions.extra_nouns=['disc', 'square', 'wedge']"});
  REQUIRE_MESSAGE(run.code == 0, run.err);
  const auto metrics = nlohmann::json::parse(read("out/metrics.json"));
  CHECK(metrics["compounds.chance"].get<double>() == doctest::Approx(0.5));
  CHECK(metrics["compounds.map"].get<double>() > 0.95);
  CHECK(mentions(read("out/report.html"), "The shapes of"));

  cv::Mat3b large(800, 1000, cv::Vec3b::all(255));
  draw_figure(large, 2, {560, 200, 330, 330});
  cv::imwrite(folder / "wedge.png", large);
  folder.write("notes.png", "not a picture");
  const Exit predicted =
      run_roomlab({"predict", "out/words.model", "notes.png", "wedge.png", "--json", "--annotate", "drawn"},
                  folder.path());
  CHECK(predicted.code == 2);
  CHECK(mentions(predicted.err, "notes.png"));
  const auto words = nlohmann::json::parse(predicted.out)["words"];
  REQUIRE(words.size() == 1);
  CHECK(words[0]["word"] == "wedge");
  const std::vector<float> box = words[0]["box"];
  CHECK(iou({box[0], box[1], box[2], box[3]}, {560, 200, 330, 330}) > 0.6);
  CHECK(has("drawn/2-wedge.jpg"));
}

TEST_CASE_FIXTURE(Lab, "the simulated word-shape experiment names and places furniture") {
  folder.write("small.toml",
               "format = 'simulated'\nsimulate = 'catalogue'\ncatalogue = {train = 100, test = 30}");
  const Exit run =
      roomlab({"run", word_experiment("simulated"), "--only", "default", "--out", "out", "--set",
               "corpus=small.toml", "--set", "classes.fragments=400", "--set", "hog_words.size=64"});
  REQUIRE_MESSAGE(run.code == 0, run.err);
  const auto metrics = nlohmann::json::parse(read("out/metrics.json"));
  CHECK(metrics["map"].get<double>() > 3 * metrics["chance"].get<double>());
  CHECK(metrics["located.groups"].get<double>() > metrics["located.whole_groups"].get<double>());
}

TEST_CASE_FIXTURE(Lab, "word shapes beat HOG on the furniture catalogue" * doctest::test_suite("real data")) {
  const Exit run = roomlab({"run", word_experiment("real"), "--only", "default", "--out", "out"});
  REQUIRE_MESSAGE(run.code == 0, run.err);
  const auto metrics = nlohmann::json::parse(read("out/metrics.json"));
  CHECK(metrics["map"].get<double>() > metrics["hog.map"].get<double>());
}

}  // namespace
}  // namespace roomlab::testing
