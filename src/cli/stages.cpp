#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iostream>

#include "cli/command.hpp"
#include "roomlab/core/labels.hpp"
#include "roomlab/engine/configure.hpp"
#include "roomlab/report/tables.hpp"

namespace roomlab::cli {
namespace {

std::string rule_of(const Option& option) {
  if (!option.choices.empty()) return fmt::format(" One of {}.", fmt::join(option.choices, ", "));
  if (std::isfinite(option.maximum)) return fmt::format(" From {} to {}.", option.minimum, option.maximum);
  return std::isfinite(option.minimum) ? fmt::format(" At least {}.", option.minimum) : "";
}

std::string default_of(const Option& option, const Option* in_paper) {
  if (option.is_required) return "required";
  const std::string text = to_string(option.get());
  const bool differs = in_paper && option.name != "preset" && in_paper->get() != option.get();
  return differs ? fmt::format("{} (paper: {})", text, to_string(in_paper->get())) : text;
}

Table reference_table(const engine::StageType& type) {
  const engine::ConfiguredStage stage = engine::describe(type);
  const engine::ConfiguredStage paper = engine::describe(type);
  for (const Option& option : paper.signature->options.options()) {
    if (option.name == "preset" || option.name.ends_with(".preset")) option.set({"paper"});
  }

  const engine::Signature& signature = *stage.signature;
  Table table{.header = {"Role", "Name", "Kind or default", "Meaning"}};
  for (const auto& input : signature.inputs) {
    const std::string_view number = input.many ? ", a list" : input.is_required ? "" : ", optional";
    table.rows.push_back({"input", input.name, fmt::format("{}{}", input.kind.name, number), input.help});
  }
  for (const Option& option : signature.options.options()) {
    table.rows.push_back({"option", option.name,
                          default_of(option, paper.signature->options.find(option.name)),
                          option.help + rule_of(option)});
  }
  for (const auto& open : signature.options.tables())
    table.rows.push_back({"option", open.name + ".NAME", "", open.help});
  for (const auto& output : signature.outputs)
    table.rows.push_back({"output", output.name, std::string(output.kind.name), output.help});
  for (const auto& metric : signature.metrics) table.rows.push_back({"metric", metric.name, "", metric.help});
  if (signature.nature == engine::Nature::timed)
    table.note = "A timed stage: it runs alone, and feeds only reports.";
  if (signature.nature == engine::Nature::source)
    table.note = "A source: its snapshot is kept until a run has --refresh.";
  return table;
}

class StagesCommand : public Command {
 public:
  void describe(Flags flags) override {
    flags("markdown", boost::program_options::bool_switch(&markdown_),
          "Write the reference page, docs/stages.md.");
  }

  int run(const std::vector<std::string>& operands) override {
    std::vector<std::string> names;
    for (const engine::StageType& type : engine::stage_types()) names.push_back(type.name);
    for (const std::string& name : operands) {
      if (std::ranges::count(names, name) == 0)
        throw InputError("unknown stage type '{}'{}", name, did_you_mean(name, names));
    }

    if (markdown_)
      std::cout
          << "# Stages\n\nThis page is the output of `roomlab stages --markdown`; `make docs` renews it.\n";
    for (const engine::StageType& type : engine::stage_types()) {
      if (!operands.empty() && std::ranges::count(operands, type.name) == 0) continue;
      const Table table = reference_table(type);
      std::cout << (markdown_
                        ? fmt::format("\n## {}\n\n{}\n\n{}", type.name, type.help, report::to_markdown(table))
                        : fmt::format("{}: {}\n{}\n", type.name, type.help, report::to_terminal(table)));
    }
    return kDone;
  }

 private:
  bool markdown_ = false;
};

const CommandRegistration<StagesCommand> kStagesCommand(
    {"stages", "[TYPE...]", "Lists stages with their inputs, options, outputs and metrics.",
     "roomlab stages train_detectors"});

}  // namespace
}  // namespace roomlab::cli
