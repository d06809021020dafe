#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>
#include <span>

#include "cli/predictor.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/core/model_file.hpp"
#include "roomlab/corpus/listing.hpp"
#include "roomlab/corpus/sensor.hpp"
#include "roomlab/draw/draw.hpp"
#include "roomlab/report/tables.hpp"
#include "roomlab/shapes/lexicon.hpp"

namespace roomlab::cli {
namespace {

/// A folder stands for the pictures under it.
std::vector<std::filesystem::path> pictures_named(std::span<const std::string> operands) {
  std::vector<std::filesystem::path> pictures;
  for (const std::string& operand : operands) {
    if (!std::filesystem::is_directory(operand)) {
      pictures.emplace_back(operand);
      continue;
    }
    const std::size_t before = pictures.size();
    std::ranges::copy_if(corpus::files_under(operand), std::back_inserter(pictures), corpus::is_picture);
    if (pictures.size() == before) throw InputError("{}: the folder has no picture", operand);
  }
  return pictures;
}

std::string words_as_text(const std::string& picture, std::span<const Detection> found,
                          std::span<const std::string> words) {
  Table table{.header = {"Word", "Probability", "x", "y", "Width", "Height"}};
  for (const auto& [word, box, probability] : found) {
    table.rows.push_back({words[word], double{probability}, std::lround(box.x), std::lround(box.y),
                          std::lround(box.width), std::lround(box.height)});
  }
  return fmt::format("{}\n{}", picture,
                     found.empty() ? "no boundaries, so no word\n" : report::to_terminal(table));
}

std::string words_as_json(const std::string& picture, std::span<const Detection> found,
                          std::span<const std::string> words) {
  using Json = nlohmann::ordered_json;
  Json list = Json::array();
  for (const auto& [word, box, probability] : found) {
    list.push_back({{"word", words[word]},
                    {"probability", probability},
                    {"box", {box.x, box.y, box.width, box.height}}});
  }
  return Json{{"picture", picture}, {"words", list}}.dump(-1, ' ', false, Json::error_handler_t::replace);
}

class PredictWords : public Command {
 public:
  void describe(Flags flags) override {
    namespace po = boost::program_options;
    flags("min-probability", po::value(&threshold_)->value_name("P")->default_value(threshold_),
          "List the words of at least this probability. The likeliest is always listed.");
    flags("json", po::bool_switch(&json_), "One JSON line a picture.");
    flags("annotate", po::value(&folder_)->value_name("DIR"),
          "Write each picture with its boxes to this folder.");
  }

  int run(const std::vector<std::string>& operands) override {
    if (std::isnan(threshold_) || threshold_ < 0 || threshold_ > 1) {
      throw InputError("--min-probability must be from 0 to 1, not {}", threshold_);
    }
    const auto model = load_model<shapes::WordModel>(operands[0]);
    const std::vector<std::string>& words = model.lexicon.words;
    const shapes::Matcher matcher(model.vocabulary);
    const corpus::Sensor at_full_size{.max_side = std::numeric_limits<int>::max()};
    int code = kDone;
    int number = 0;
    for (const std::filesystem::path& path : pictures_named(std::span(operands).subspan(1))) {
      ++number;
      try {
        const cv::Mat3b picture = corpus::load_frame(path, {}, at_full_size).colour;
        const std::vector<Detection> found = likely_words(model.lexicon, matcher.match(picture));
        std::cout << (json_ ? words_as_json(path, found, words) : words_as_text(path, found, words)) << '\n';
        if (folder_.empty()) continue;
        // The number keeps apart pictures of one name in different folders.
        write_file(std::filesystem::path(folder_) / fmt::format("{}-{}.jpg", number, path.stem().string()),
                   draw::to_jpeg(draw::with_detections(picture, found, words, 0)));
      } catch (const InputError& error) {
        std::cerr << fmt::format("roomlab: {}\n", error.what());
        code = kBadInput;
      }
    }
    return code;
  }

 private:
  std::vector<Detection> likely_words(const shapes::Lexicon& lexicon,
                                      const shapes::PictureMatch& match) const {
    if (match.drawing.area() == 0) return {};
    std::vector<Detection> found = lexicon.describe(match);
    std::ranges::stable_sort(found, std::greater{}, &Detection::probability);
    while (found.size() > 1 && found.back().probability < threshold_) found.pop_back();
    return found;
  }

  float threshold_ = 0.5F;
  bool json_ = false;
  std::string folder_;
};

const PredictorRegistration<PredictWords> kPredictWords(
    shapes::WordModel::kFileKind, "MODEL PICTURE...",
    "Names what pictures, or folders of them, show and where.",
    "roomlab predict words.model chair.jpg --annotate boxes");

}  // namespace
}  // namespace roomlab::cli
