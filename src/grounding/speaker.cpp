// A simulated speaker. Its geometry is crisp and its own, so that the model's graded relations are not
// tested against themselves.

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <opencv2/core/types.hpp>

#include "grounding/kit.hpp"

namespace roomlab::grounding {
namespace {

using Wordings = std::vector<std::string>;

/// Right, front, left and behind.
const std::vector<Wordings> kDirectionWords{{"right of", "to the right of"},
                                            {"in front of", "before"},
                                            {"left of", "to the left of"},
                                            {"behind", "beyond"}};
const Wordings kAnyRelationWords{"right of", "in front of", "left of", "behind",
                                 "near",     "attached to", "between"};
/// Row by row from the back left.
const Wordings kPlaceWords{"at the back left",  "at the back",   "at the back right",
                           "on the left",       "in the middle", "on the right",
                           "at the front left", "at the front",  "at the front right"};
const Wordings kVagueNouns{"thing", "object", "piece", "one"};
const Wordings kOpenings{"", "take", "give me", "now I need", "please pick up", "I mean", "look at"};
const Wordings kPlaneParts{"motor", "motor unit", "propeller", "tail", "wing", "landing gear", "fuselage"};

class Speaker {
 public:
  Speaker(const Dialogue& table, const GeneratorOptions& options, Random& random, Random& ears)
      : objects_(table.scene.objects), truth_(table.truth), options_(options), random_(random), ears_(ears) {
    const int quarter_turns = random.chance(options.other_side) ? random.integer(1, 3) : 0;
    for (const Object& object : objects_) {
      const Box& box = object.region;
      cv::Point2d centre(box.x + box.width / 2, box.y + box.height / 2);
      for (int turn = 0; turn < quarter_turns; ++turn) centre = {centre.y, -centre.x};
      seen_.push_back(centre);
    }
  }

  std::vector<Utterance> speak() {
    const int target = static_cast<int>(random_.index(objects_.size()));
    begin(target, pick(kOpenings, random_));
    if (!is_assembly(target) || random_.chance(0.3)) {
      describe(target);
      return {finish()};
    }
    const std::string name = random_.chance(0.5) ? pick(kPlaneParts, random_) : invent_name();
    const bool calls = random_.chance(0.5);
    begin(target, calls ? "we call" : "");
    describe(target);
    say(calls ? "the" : random_.chance(0.5) ? "is called" : "is the");
    say(utterance_.name = name);
    Utterance naming = finish();
    use_name(target, name);
    return {std::move(naming), finish()};
  }

 private:
  bool is_assembly(int object) const { return truth_[object].type == kit_parts().back().type; }

  void begin(int target, const std::string& opening) {
    utterance_ = {.target = target};
    words_.clear();
    say(opening);
  }
  Utterance finish() {
    utterance_.text = fmt::format("{}", fmt::join(words_, " "));
    return utterance_;
  }
  void say(const std::string& words) {
    if (!words.empty()) words_.push_back(words);
  }

  /// A verbal feature. Half of the errors lose it, and half put another of its kind in its place.
  void say_feature(const std::string& words, const Wordings& meaning_the_same, Wordings others) {
    if (!ears_.chance(options_.verbal_errors)) return say(words);
    std::erase_if(others, [&](const auto& other) { return std::ranges::count(meaning_the_same, other) > 0; });
    if (ears_.chance(0.5)) say(pick(others, ears_));
  }

  void say_relation(const Wordings& wordings, int landmark) {
    say_feature(pick(wordings, random_), wordings, kAnyRelationWords);
    utterance_.landmarks.push_back(landmark);
  }

  /// Says "the red cube", or something vaguer. Returns whether that fits no other object.
  bool say_object(int object) {
    const Appearance& truth = truth_[object];
    const KitPart& part = kit_part(truth.type);
    const bool coloured = !truth.colour.empty() && random_.chance(0.7);
    const std::size_t vagueness = random_.weighted(std::array{0.55, 0.35, 0.1});
    say("the");
    if (coloured) say_feature(truth.colour, {truth.colour}, kit_colours());
    if (vagueness == 2) {
      say(pick(kVagueNouns, random_));
    } else {
      Wordings nouns;
      for (const KitPart& other : kit_parts()) nouns.push_back(other.nouns.front());
      say_feature(pick(vagueness == 0 ? part.nouns : part.loose_nouns, random_), part.nouns, nouns);
    }
    return std::ranges::count_if(truth_, [&](const Appearance& other) {
             return (!coloured || other.colour == truth.colour) &&
                    (vagueness == 2 || other.type == truth.type ||
                     (vagueness == 1 && kit_part(other.type).family == part.family));
           }) == 1;
  }

  void say_place(int object) {
    const auto third = [&](double cv::Point2d::* axis) {
      const auto [low, high] = std::ranges::minmax(seen_, {}, axis);
      return std::min(2, static_cast<int>(3 * (seen_[object].*axis - low.*axis) / (high.*axis - low.*axis)));
    };
    const std::string& place = kPlaceWords[3 * third(&cv::Point2d::y) + third(&cv::Point2d::x)];
    say_feature(place, {place}, kPlaceWords);
  }

  void say_direction(int object, int landmark) {
    const cv::Point2d step = seen_[object] - seen_[landmark];
    const int direction = std::abs(step.x) > std::abs(step.y) ? (step.x > 0 ? 0 : 2) : (step.y > 0 ? 1 : 3);
    say_relation(random_.chance(0.2) ? Wordings{"near", "next to"} : kDirectionWords[direction], landmark);
  }

  /// The other whole objects, nearest first.
  std::vector<int> neighbours(int object) const {
    std::vector<int> wholes = parts_of(kNoObject);
    std::erase(wholes, object);
    std::ranges::stable_sort(wholes, {}, [&](int other) { return cv::norm(seen_[other] - seen_[object]); });
    return wholes;
  }

  std::vector<int> parts_of(int assembly) const {
    std::vector<int> parts;
    for (int i = 0; i < std::ssize(objects_); ++i) {
      if (objects_[i].assembly == assembly) parts.push_back(i);
    }
    return parts;
  }

  void relate_to_neighbours(int object) {
    std::vector<int> near = neighbours(object);
    if (random_.chance(0.3)) std::swap(near[0], near[1]);
    const cv::Point2d a = seen_[near[0]] - seen_[object];
    const cv::Point2d b = seen_[near[1]] - seen_[object];
    const bool between = a.dot(b) < -0.8 * cv::norm(a) * cv::norm(b);
    between ? say_relation({"between"}, near[0]) : say_direction(object, near[0]);
    say_object(near[0]);
    if (!between && random_.chance(0.8)) return;
    say("and");
    between ? utterance_.landmarks.push_back(near[1]) : say_direction(object, near[1]);
    say_object(near[1]);
  }

  void relate_within_assembly(int object) {
    const bool whole = is_assembly(object);
    std::vector<int> others = parts_of(whole ? object : objects_[object].assembly);
    std::erase_if(others, [&](int other) {
      return !whole && std::ranges::count(objects_[object].touches, other) +
                               std::ranges::count(objects_[other].touches, object) ==
                           0;
    });
    const int other = pick(others, random_);
    say_relation(whole ? Wordings{"with", "that has"} : Wordings{"with", "attached to", "joined to"}, other);
    say_object(other);
  }

  /// People add a place or a relation mostly when they need one, and do not check that it is enough.
  void describe(int object) {
    if (say_object(object) && random_.chance(0.7)) return;
    const bool place = random_.chance(0.45);
    if (place) say_place(object);
    if (place && random_.chance(0.6)) return;
    if (objects_[object].assembly != kNoObject || (is_assembly(object) && random_.chance(0.6))) {
      relate_within_assembly(object);
    } else {
      relate_to_neighbours(object);
    }
  }

  /// "The motor", "the bolt of the motor" or "the cube behind the motor".
  void use_name(int assembly, const std::string& name) {
    const std::size_t use = random_.index(3);
    const int target = use == 0   ? assembly
                       : use == 1 ? pick(parts_of(assembly), random_)
                                  : neighbours(assembly)[0];
    begin(target, pick(kOpenings, random_));
    if (use > 0) say_object(target);
    if (use == 1) say_relation({"of", "in"}, assembly);
    if (use == 2) say_direction(target, assembly);
    say("the");
    say_feature(name, {}, kVagueNouns);
  }

  std::string invent_name() {
    std::string name;
    for (int syllable = 0; syllable < 3; ++syllable) {
      name += "bdgklmnprstvz"[random_.index(13)];
      name += "aeiou"[random_.index(5)];
    }
    return name;
  }

  const std::vector<Object>& objects_;
  const std::vector<Appearance>& truth_;
  const GeneratorOptions& options_;
  Random& random_;
  Random& ears_;
  std::vector<cv::Point2d> seen_;  ///< Centres in the speaker's frame: x to their right, y towards them.
  Utterance utterance_;
  Wordings words_;
};

}  // namespace

std::vector<Utterance> describe_table(const Dialogue& table, const GeneratorOptions& options, Random& random,
                                      Random& ears) {
  return Speaker(table, options, random, ears).speak();
}

}  // namespace roomlab::grounding
