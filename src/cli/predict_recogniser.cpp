#include <fmt/ranges.h>

#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>
#include <set>
#include <thread>

#include "cli/predictor.hpp"
#include "cli/room_inputs.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/draw/draw.hpp"
#include "roomlab/recognise/recogniser.hpp"

namespace roomlab::cli {
namespace {

using recognise::Recogniser;
using Chances = std::vector<std::pair<std::string, double>>;

/// What is said about one frame.
struct RoomAnswer {
  std::string file;
  std::optional<double> time;
  Frame frame;
  recognise::Recognition recognition;
  std::vector<float> belief;  ///< In a sequence, what all frames so far say.
  std::string failure;
};

Chances named_chances(const Recogniser& recogniser, std::span<const float> posterior) {
  Chances chances;
  for (std::size_t i = 0; i < posterior.size(); ++i)
    chances.emplace_back(recogniser.scenes()[i], posterior[i]);
  return chances;
}

Chances likeliest_first(Chances chances) {
  std::ranges::stable_sort(chances, std::greater{}, &Chances::value_type::second);
  return chances;
}

std::string room_text(const Recogniser& recogniser, const RoomAnswer& answer) {
  std::vector<std::string> scenes;
  for (const auto& [scene, chance] :
       likeliest_first(named_chances(recogniser, answer.recognition.posterior))) {
    scenes.push_back(fmt::format("{} {:.2f}", scene, chance));
  }
  std::string text = fmt::format("{}: {}\n", answer.file, fmt::join(scenes, ", "));
  if (!answer.belief.empty()) {
    const auto [scene, chance] = likeliest_first(named_chances(recogniser, answer.belief)).front();
    text += fmt::format("  so far: {} {:.2f}\n", scene, chance);
  }
  for (const auto& [object, box, probability] : answer.recognition.detections) {
    text += fmt::format("  {} {:.2f} at ({:.0f}, {:.0f}), {:.0f}x{:.0f}\n", recogniser.objects()[object],
                        probability, box.x, box.y, box.width, box.height);
  }
  return text;
}

std::string room_json(const Recogniser& recogniser, const RoomAnswer& answer) {
  using Json = nlohmann::ordered_json;
  const auto by_scene = [&](std::span<const float> posterior) {
    Json chances = Json::object();
    for (const auto& [scene, chance] : named_chances(recogniser, posterior)) chances[scene] = chance;
    return chances;
  };
  const recognise::Recognition& recognition = answer.recognition;
  Json line{{"file", answer.file},
            {"scene", recogniser.scenes()[recognition.scene]},
            {"confidence", recognition.confidence()},
            {"probabilities", by_scene(recognition.posterior)},
            {"parts", recognition.parts},
            {"objects", Json::array()}};
  for (const auto& [object, box, probability] : recognition.detections) {
    line["objects"].push_back({{"object", recogniser.objects()[object]},
                               {"probability", probability},
                               {"box", {box.x, box.y, box.width, box.height}}});
  }
  if (answer.time) line["time"] = *answer.time;
  if (!answer.belief.empty()) line["belief"] = by_scene(answer.belief);
  return line.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

class PredictRooms : public Command {
 public:
  void describe(Flags flags) override {
    using boost::program_options::value;
    inputs_.describe(flags);
    flags("json", boost::program_options::bool_switch(&json_), "One JSON line a frame.");
    flags("annotate", value(&folder_)->value_name("DIR"),
          "Write each picture there, with its boxes and probabilities.");
    flags("min-probability", value(&min_probability_)->value_name("P"),
          "Less probable objects are left out (0.5).");
    flags("jobs,j", value(&threads_)->value_name("N")->notifier([](int threads) {
      if (threads < 1) throw InputError("-j must be at least 1");
    }),
          "Threads (all cores).");
  }

  int run(const std::vector<std::string>& operands) override {
    if (!(min_probability_ >= 0 && min_probability_ <= 1))
      throw InputError("--min-probability must be from 0 to 1");
    inputs_.settle(operands.size() - 1);
    std::vector<RoomInput> inputs;
    for (const std::string& operand : std::span(operands).subspan(1)) inputs.push_back(inputs_.list(operand));
    const Recogniser recogniser(std::filesystem::path{operands[0]});
    with_threads(threads_, [&] {
      for (const RoomInput& input : inputs) predict(recogniser, input);
    });
    return exit_code_;
  }

 private:
  /// Frames are recognised a few at a time on all threads, and reported in order.
  void predict(const Recogniser& recogniser, const RoomInput& input) {
    const std::vector<corpus::Entry>& entries = input.listing.entries;
    for (const corpus::Skipped& skipped : input.listing.skipped) {
      std::cerr << fmt::format("warning: skipped {}: {}\n", skipped.file, skipped.reason);
    }
    const std::size_t batch = 2 * std::max<std::size_t>(std::thread::hardware_concurrency(), 1);
    std::vector<float> belief;
    for (std::size_t first = 0; first < entries.size(); first += batch) {
      const auto ask = [&](std::size_t i) { return answer_for(recogniser, entries[first + i]); };
      for (RoomAnswer& answer : parallel_map(std::min(batch, entries.size() - first), ask)) {
        if (input.is_sequence && answer.failure.empty()) {
          answer.belief = belief = recognise::updated_belief(belief, answer.recognition.posterior);
        }
        report(recogniser, answer);
      }
    }
  }

  RoomAnswer answer_for(const Recogniser& recogniser, const corpus::Entry& entry) const {
    RoomAnswer answer;
    answer.file = entry.colour.empty() ? entry.depth : entry.colour;
    answer.time = entry.time;
    try {
      answer.frame = inputs_.load(entry);
    } catch (const corpus::BadFrame& error) {
      answer.failure = error.what();
      return answer;
    }
    answer.recognition = recogniser(answer.frame);
    std::vector<Detection>& found = answer.recognition.detections;
    std::erase_if(found,
                  [&](const Detection& detection) { return detection.probability < min_probability_; });
    std::ranges::stable_sort(found, std::greater{}, &Detection::probability);
    return answer;
  }

  void report(const Recogniser& recogniser, const RoomAnswer& answer) {
    if (!answer.failure.empty()) {
      std::cerr << "roomlab: " << answer.failure << '\n';
      exit_code_ = kBadInput;
      return;
    }
    if (answer.recognition.parts.empty()) {
      std::cerr << fmt::format("warning: {}: it lacks the colour or depth that this model needs\n",
                               answer.file);
    }
    std::cout << (json_ ? room_json : room_text)(recogniser, answer) << std::flush;
    if (folder_.empty()) return;
    const cv::Mat3b boxed = draw::with_detections(draw::picture_of(answer.frame),
                                                  answer.recognition.detections, recogniser.objects(), 0);
    write_file(
        picture_path(answer.file),
        draw::to_jpeg(draw::with_bars(boxed, named_chances(recogniser, answer.recognition.posterior))));
  }

  /// The suffix keeps the user's own picture from being replaced, and a number keeps namesakes apart.
  std::filesystem::path picture_path(const std::filesystem::path& file) {
    const std::string stem = file.stem();
    std::string name = stem;
    for (int number = 2; !names_.insert(name).second; ++number) name = fmt::format("{}-{}", stem, number);
    return std::filesystem::path(folder_) / (name + ".annotated.jpg");
  }

  RoomInputs inputs_;
  bool json_ = false;
  std::string folder_;
  float min_probability_ = 0.5F;
  int threads_ = 0;  ///< All that this process may use.
  std::set<std::string> names_;
  int exit_code_ = kDone;
};

const PredictorRegistration<PredictRooms> kPredictRooms(
    recognise::Model::kFileKind, "MODEL INPUT...",
    "Gives room probabilities and object boxes for pictures, point clouds, folders of them or TUM sequences.",
    "roomlab predict home5.model rgb.jpg --depth depth.png --camera 525,525,319.5,239.5 --depth-scale 1000");

}  // namespace
}  // namespace roomlab::cli
