#include "roomlab/core/options.hpp"

#include <doctest/doctest.h>

#include "roomlab/core/error.hpp"

namespace roomlab {
namespace {

struct ToyOptions {
  enum class Learner { svm, gmm };
  int rounds = 10;
  float rate = 0.1F;
  Learner learner = Learner::svm;
  std::vector<Learner> peers;
  std::vector<int> bins{8};
  std::optional<double> scale;
  std::map<std::string, std::vector<std::string>> aliases;

  static ToyOptions paper() {
    ToyOptions options;
    options.rounds = 3;
    return options;
  }
  void describe(OptionList& list) {
    list.add("rounds", rounds, "").within(1, 100);
    list.add("rate", rate, "").within(0, 0.1);
    list.choice("learner", learner, {{"svm", Learner::svm}, {"gmm", Learner::gmm}}, "");
    list.choices("peers", peers, {{"svm", Learner::svm}, {"gmm", Learner::gmm}}, "");
    list.add("bins", bins, "").at_least(2);
    list.add("scale", scale, "");
    list.table("aliases", aliases, "");
  }
};

TEST_CASE("options take valid values and name the rule that others break") {
  ToyOptions options;
  OptionList list;
  list.with_presets(options);

  list.find("preset")->set({"paper"});
  list.find("peers")->set({"gmm"});
  list.find("scale")->set(to_value(250));
  CHECK(options.rounds == 3);
  CHECK(options.peers == std::vector{ToyOptions::Learner::gmm});
  CHECK(options.scale == 250);

  CHECK_THROWS_WITH(list.find("rounds")->set(to_value(0)), "'rounds' cannot be 0: it must be from 1 to 100");
  CHECK_THROWS_WITH(list.find("rounds")->set({2.5}), "'rounds' cannot be 2.5: it must be a whole number");
  CHECK_THROWS_WITH(list.find("bins")->set(to_value(std::vector{4, 1})),
                    "'bins' cannot be [4, 1]: it must be at least 2");
  CHECK_THROWS_WITH(list.find("learner")->set({"svn"}),
                    "'learner' cannot be \"svn\": it must be one of svm, gmm; did you mean 'svm'?");
}

TEST_CASE("a program's own options are held to the same rules") {
  ToyOptions options;
  CHECK_NOTHROW(validate(options));
  options.rate = 2;
  CHECK_THROWS_AS(validate(options), InputError);
}

}  // namespace
}  // namespace roomlab
