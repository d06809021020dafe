#include <algorithm>
#include <iostream>
#include <set>

#include "cli/folders.hpp"
#include "roomlab/engine/configure.hpp"
#include "roomlab/engine/experiment.hpp"

namespace roomlab::cli {
namespace {

using Words = std::vector<std::string>;

/// The folders and TOML files in the folder that a partly typed path is in.
Words toml_files_beside(const std::string& typed) {
  const std::string folder = typed.substr(0, typed.rfind('/') + 1);
  Words files;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(folder + ".", absent)) {
    const std::string name = entry.path().filename();
    if (name.starts_with('.')) continue;
    if (entry.is_directory()) files.push_back(folder + name + "/");
    if (name.ends_with(".toml")) files.push_back(folder + name);
  }
  return files;
}

Words operands_of(const CommandHelp& help, const std::string& typed) {
  const auto takes = [&](std::string_view kind) { return help.operands.find(kind) != std::string::npos; };
  Words operands;
  if (takes("TYPE"))
    std::ranges::transform(engine::stage_types(), std::back_inserter(operands), &engine::StageType::name);
  if (takes("EXPERIMENT") || takes("MANIFEST") || takes("CORPUS")) {
    operands = Folders().environment().names(takes("EXPERIMENT") ? "experiments" : "corpora", {});
    std::ranges::copy(toml_files_beside(typed), std::back_inserter(operands));
  }
  return operands;
}

/// What `--set` can change in an experiment, each with the values that it may have if those are few.
std::map<std::string, Words> settable_in(const std::string& operand) {
  const Folders folders;
  const engine::Experiment experiment =
      engine::read_experiment(folders.experiment(operand), {}, folders.environment());
  std::map<std::string, Words> keys{{"seed", {}}};
  for (const std::string& name : experiment.pipeline.needs) keys[name];
  for (const engine::Setting& setting : experiment.pipeline.defaults) keys[setting.key];

  std::vector<engine::Setting> settings = experiment.settings;
  std::ranges::copy(experiment.variants.front().settings, std::back_inserter(settings));
  for (const engine::Instance& stage : engine::expand(experiment.pipeline, settings, {})) {
    for (const Option& option : engine::signature_of(*stage.type).options.options())
      keys[stage.name + "." + option.name] = option.choices;
  }
  return keys;
}

/// What may follow `before`. Bash makes three words of KEY=VALUE.
Words candidates(const Words& before, const std::string& typed) {
  const auto back = [&](std::size_t n) { return n <= before.size() ? before[before.size() - n] : ""; };
  if (back(3) == "--set" && back(1) == "=") return settable_in(before[1])[back(2)];

  Words words;
  if (back(1) == "--set") {
    for (const auto& [key, choices] : settable_in(before.at(1))) words.push_back(key + "=");
    return words;
  }
  for (const CommandType& type : commands()) {
    if (before.empty()) words.push_back(type.help.name);
    if (before.empty() || type.help.name != before.front()) continue;
    const auto flags = flags_of(*type.make());
    for (const auto& flag : flags.options()) {
      const std::string name = "--" + flag->long_name();
      if (back(1) == name && flag->semantic()->min_tokens() > 0) return {};
      if (typed.starts_with('-')) words.push_back(name);
    }
    std::ranges::copy(operands_of(type.help, typed), std::back_inserter(words));
  }
  return words;
}

class CompleteCommand : public Command {
 public:
  int run(const std::vector<std::string>& operands) override {
    Words before = operands;
    if (before.back() == "=") before.emplace_back();
    const std::string typed = before.back();
    before.pop_back();
    const Words words = candidates(before, typed);
    for (const std::string& word : std::set(words.begin(), words.end())) {
      if (word.starts_with(typed)) std::cout << word << '\n';
    }
    return kDone;
  }
};

const CommandRegistration<CompleteCommand> kCompleteCommand(
    {"complete", "[--] WORD...", "Lists the ways to finish a command line's last word, for bash.",
     "roomlab complete -- run quickstart --set detectors."});

}  // namespace
}  // namespace roomlab::cli
