#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <cmath>
#include <map>
#include <ranges>

#include "grounding/learning.hpp"

namespace roomlab::grounding {
namespace {

constexpr int kLooks = 4;  // Two types by two colours.

Scene random_scene(int objects, Random& random) {
  Scene scene;
  for (int i = 0; i < objects; ++i) {
    const auto place = [&] { return static_cast<float>(random.uniform(0, 10)); };
    scene.objects.push_back({std::to_string(i),
                             {place(), place(), place() / 5, place() / 5},
                             {{"bar", random.uniform()}, {"bolt", random.uniform()}},
                             {{"blue", random.uniform()}, {"red", random.uniform()}}});
  }
  if (objects > 2 && random.chance(0.4)) {
    scene.objects[1].assembly = scene.objects[2].assembly = 0;
    scene.objects[1].touches = {2};
    scene.objects[0].colour.clear();
  }
  return scene;
}

std::vector<double> random_logits(int count, Random& random) {
  std::vector<double> logits(count);
  for (double& logit : logits) logit = random.normal();
  return logits;
}

/// A scene, a sentence with readings of none, one and two clauses, and arbitrary parameters.
struct Puzzle {
  Scene scene;
  Model model;
  Sentence sentence{Words(5), std::vector(5, kNoObject)};
  Eigen::ArrayXXd words;
  std::vector<Reading> readings;

  Puzzle(int objects, Seed seed) {
    Random random(seed);
    scene = random_scene(objects, random);
    model = {.type = {{"bar", "bolt"}, {0.3, 0.7}, random_logits(4, random)},
             .colour = {{"blue", "red"}, {0.6, 0.4}, random_logits(4, random)},
             .pairing = random_logits(kLooks, random),
             .superclasses = {{1}},
             .frames = {1, random.normal(), random.normal(), random.normal()},
             .reach = 2};
    const int columns = Meanings(model).superclasses.end();
    words = as_array(random_logits(columns * 6, random)).reshaped(columns, 6);
    if (random.chance(0.3)) sentence.named[random.index(5)] = 0;
    const Tag plain;
    const Tag relation{kRelationWord, 1};
    const Tag reference{kReferenceWord, 1};
    readings = {{{plain, plain, plain, plain, {kNameWord, 0}}, 0.1},
                {{plain, relation, reference, reference, {kIntendedWord, 1}}, 1},
                {{plain, relation, reference, {kRelationWord, 2}, {kReferenceWord, 2}}, 30},
                {{relation, reference, {kIntendedWord, 1}, {kRelationWord, 2}, {kReferenceWord, 2}}, 10}};
  }

  Network network() const {
    return assemble(model, scene, believe(model, read_reports(model, scene)), sentence, words, readings);
  }
};

/// The network's definition, one assignment at a time.
struct Enumeration {
  const Network& network;
  int objects = network.layout.objects;
  double total = 0;
  Eigen::ArrayXd intended = Eigen::ArrayXd::Zero(objects);
  PerFrame frames = PerFrame::Zero();
  Eigen::MatrixXd beliefs = Eigen::MatrixXd::Zero(kLooks, objects);
  std::map<std::vector<int>, double> selections{};

  explicit Enumeration(const Network& enumerated) : network(enumerated) {
    for (const Branch& branch : network.branches) {
      for (int frame = 0; frame < kFrames; ++frame) select(branch, frame, {});
    }
  }

  void select(const Branch& branch, int frame, std::vector<int> chosen) {
    if (chosen.size() == branch.phrases.size()) return add_all_looks(branch, frame, chosen);
    for (int object = 0; object < objects; ++object) {
      if (std::ranges::count(chosen, object) > 0) continue;
      chosen.push_back(object);
      select(branch, frame, chosen);
      chosen.pop_back();
    }
  }

  double geometry(const Branch& branch, int frame, const std::vector<int>& chosen) const {
    const Meanings& meanings = network.meanings;
    double place = 0;
    for (int x = 0; x < kZones; ++x) {
      for (int y = 0; y < kZones; ++y) {
        place += network.layout.across(chosen[0], frame)[x] * network.layout.along(chosen[0], frame)[y] *
                 branch.phrases[0].ratios[meanings.across.start + x] *
                 branch.phrases[0].ratios[meanings.along.start + y];
      }
    }
    const auto said = [&](std::size_t p, int relation) {
      return branch.phrases[p].ratios[meanings.relation.start + as_spoken(relation, frame)] / int{kRelations};
    };
    double relations = 1;
    for (std::size_t p = 1; p < chosen.size(); ++p) {
      double any = 0;
      for (const Grade grade : network.layout.link(chosen[0], chosen[p]))
        any += grade.value * said(p, grade.relation);
      relations *= any;
    }
    for (const Flanks flanks : network.layout.flanks[chosen[0]]) {
      if (chosen.size() == 3 &&
          std::minmax(chosen[1], chosen[2]) == std::minmax(flanks.first, flanks.second)) {
        relations += flanks.grade * said(1, kBetween);
      }
    }
    return place * relations;
  }

  void add_all_looks(const Branch& branch, int frame, const std::vector<int>& chosen) {
    const double rest = branch.prior * network.frames[frame] * geometry(branch, frame, chosen);
    double sum = 0;
    for (int world = 0; world < 1 << (2 * objects); ++world) {
      const auto look = [&](int object) { return (world >> (2 * object)) % kLooks; };
      double joint = rest;
      for (int object = 0; object < objects; ++object) joint *= network.beliefs(look(object), object);
      for (std::size_t p = 0; p < chosen.size(); ++p) {
        const Phrase& phrase = branch.phrases[p];
        joint *= phrase.selection[chosen[p]] * phrase.ratios[look(chosen[p]) % 2] *
                 phrase.ratios[2 + look(chosen[p]) / 2];
      }
      for (int object = 0; object < objects; ++object) beliefs(look(object), object) += joint;
      sum += joint;
    }
    total += sum;
    intended[chosen[0]] += sum;
    frames[frame] += sum;
    selections[chosen] += sum;
  }
};

TEST_CASE("inference equals enumeration") {
  CHECK(rc::check([](std::uint64_t seed) {
    const Network network = Puzzle(*rc::gen::resize(100, rc::gen::inRange(1, 6)), Seed{seed}).network();
    const Enumeration truth(network);
    const Posterior posterior = infer(network);
    RC_ASSERT(std::abs(posterior.evidence / truth.total - 1) < 1e-9);
    RC_ASSERT((posterior.intended - truth.intended / truth.total).abs().maxCoeff() < 1e-9);
    RC_ASSERT((posterior.frames - truth.frames / truth.total).abs().maxCoeff() < 1e-9);
    RC_ASSERT((posterior.beliefs - truth.beliefs / truth.total).cwiseAbs().maxCoeff() < 1e-9);

    const Selection best = best_selection(network, posterior);
    std::vector<int> chosen{best.intended, best.references[0], best.references[1]};
    std::erase(chosen, kNoObject);
    const double greatest = std::ranges::max(std::views::values(truth.selections)) / truth.total;
    RC_ASSERT(std::abs(truth.selections.at(chosen) / truth.total - greatest) < 1e-9);
    RC_ASSERT(std::abs(best.probability - greatest) < 1e-9);
  }));
}

TEST_CASE("every derivative equals a finite difference") {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Puzzle puzzle(7, Seed{seed});
    const Utterance answers{.target = 1, .landmarks = seed % 2 == 0 ? std::vector{2, 4} : std::vector<int>{}};
    const Example example{&puzzle.scene, &answers, read_reports(puzzle.model, puzzle.scene), puzzle.sentence};
    const auto evaluate = [&] { return find_gradient(puzzle.model, example, puzzle.words, puzzle.readings); };
    const auto worst_error = [&](std::span<double> parameters, const double* slopes) {
      double worst = 0;
      for (double& parameter : parameters) {
        const double original = std::exchange(parameter, parameter + 1e-5);
        const double above = evaluate().log_likelihood;
        parameter = original - 1e-5;
        worst = std::max(worst, std::abs((above - evaluate().log_likelihood) / 2e-5 - *slopes++));
        parameter = original;
      }
      return worst;
    };
    const Gradient gradient = evaluate();
    CHECK(gradient.words.abs().maxCoeff() > 0.01);
    CHECK(worst_error(std::span(puzzle.words.data(), puzzle.words.size()), gradient.words.data()) < 1e-7);
    CHECK(worst_error(puzzle.model.frames, gradient.frames.data()) < 1e-7);
    CHECK(worst_error(puzzle.model.pairing, gradient.pairing.data()) < 1e-7);
    CHECK(worst_error(puzzle.model.type.confusion, gradient.type_confusion.data()) < 1e-7);
    CHECK(worst_error(puzzle.model.colour.confusion, gradient.colour_confusion.data()) < 1e-7);
  }
}

TEST_CASE("beliefs follow Bayes' rule through the confusion matrix") {
  // Bars are three times as common as bolts. A bar is reported as a bolt 1 time in 10, a bolt 8 in 10.
  Model model{.type = {{"bar", "bolt"}, {}, {std::log(0.9), std::log(0.1), std::log(0.2), std::log(0.8)}},
              .colour = {{"red"}, {}, {0}},
              .pairing = {std::log(3), 0}};
  const Scene scene{{{.type = {{"Bolt", 5}}}, {}, {.type = {{"bar", 0.4}, {"bolt", 0.6}}}}};
  const auto bolt = [&](int object) { return believe(model, read_reports(model, scene))(1, object); };
  CHECK(bolt(0) == doctest::Approx(0.8 / 1.1));
  CHECK(bolt(1) == doctest::Approx(0.25));
  CHECK(bolt(2) == doctest::Approx(0.56 / (0.56 + 3 * 0.42)));
  model.options.recogniser = Options::Recogniser::confusion;
  CHECK(bolt(2) == doctest::Approx(0.8 / 1.1));
  model.options.recogniser = Options::Recogniser::certain;
  CHECK(bolt(2) == 1);
}

}  // namespace
}  // namespace roomlab::grounding
