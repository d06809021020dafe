#include <algorithm>
#include <climits>

#include "roomlab/core/labels.hpp"
#include "roomlab/engine/process.hpp"
#include "stages/kinds.hpp"

namespace roomlab::stages {
namespace {

/// The word between the braces of "{word}", if the text has such a part at or after `from`. Braces
/// that hold anything but a word, or that follow a dollar sign, belong to the user's program.
std::string_view next_placeholder(std::string_view text, std::size_t from = 0) {
  for (std::size_t open = text.find('{', from); open != std::string_view::npos;
       open = text.find('{', open + 1)) {
    const std::size_t close =
        text.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_", open + 1);
    const bool is_word = close != std::string_view::npos && close > open + 1 && text[close] == '}';
    if (is_word && (open == 0 || text[open - 1] != '$')) return text.substr(open + 1, close - open - 1);
  }
  return {};
}

/// Calls `fill` for each placeholder, and puts what it returns in its place.
std::string fill_placeholders(std::string_view text,
                              const std::function<std::string(const std::string&)>& fill) {
  std::string filled;
  std::size_t done = 0;
  for (std::string_view word = next_placeholder(text); !word.empty(); word = next_placeholder(text, done)) {
    const std::size_t open = word.data() - text.data() - 1;
    filled.append(text.substr(done, open - done)).append(fill(std::string(word)));
    done = open + word.size() + 2;
  }
  return filled.append(text.substr(done));
}

const std::vector<std::string> kBuiltInWords{"input", "inputs", "file", "seed", "metrics"};

/// Whether every command has this placeholder. Inputs and files may be numbered.
bool is_built_in(const std::string& word) {
  const std::string stem = word.substr(0, word.find_last_not_of("0123456789") + 1);
  return std::ranges::count(kBuiltInWords, word) > 0 || stem == "input" || stem == "file";
}

struct UserCommand : Stage {
  std::vector<std::string> written;
  std::vector<std::string> output_files{"output"};
  std::vector<Path> files;
  std::string setup;
  std::vector<Path> inputs;
  std::map<std::string, Path> outputs;
  std::vector<std::string> arguments;  // With the program and its scripts as absolute paths.

  void describe(Signature& signature) override {
    signature.input_list("inputs", inputs, engine::kAnyFile,
                         "Files for {input}, {input2}, ...; {inputs} gives all.");
    signature.options
        .add("run", written, "The program and its arguments. No shell reads them. {seed} is the run's seed.")
        .required();
    signature.options.add("outputs", output_files,
                          "Files that it writes: \"boxes.json\" is {boxes}, and the output boxes.");
    signature.options.add("files", files, "Other files or folders that it reads, for {file}, {file2}, ...");
    signature.options.add("setup", setup,
                          "How to get the program. With it, a missing program counts as missing data.");
    signature.metric("seconds*", "Times that it writes to {metrics}. Checks do not compare them.",
                     engine::MetricKind::time);
    signature.metric("*", "Whatever it writes to {metrics}, as a JSON object of numbers.");
  }

  void prepare(Preparation& preparation) override {
    if (written.empty()) throw InputError("'run' must name a program");
    for (const std::string& file : output_files) {
      const std::size_t dot = std::min(file.find('.'), file.size());
      const std::string name = file.substr(0, dot);
      if (next_placeholder("{" + name + "}") != name || name.empty() || file.find('/') != std::string::npos ||
          outputs.contains(name) || is_built_in(name)) {
        throw InputError(
            "the output '{}' needs a name of its own, of letters, digits and underscores, and not one of {}",
            file, fmt::join(kBuiltInWords, ", "));
      }
      preparation.add_output(name, outputs[name],
                             {engine::kAnyFile.name, std::string_view(file).substr(dot)});
    }
    for (const std::string& argument : written) {
      fill_placeholders(argument, [&](const std::string& word) {
        check_placeholder(word);
        if (word == "seed") preparation.use_seed();
        return "";
      });
      arguments.push_back(with_location(argument, preparation));
    }
  }

  void check_placeholder(const std::string& word) const {
    if (is_built_in(word) || outputs.contains(word)) return;
    std::vector<std::string> known = kBuiltInWords;
    for (const auto& [name, path] : outputs) known.push_back(name);
    throw InputError("unknown placeholder {{{}}}{}", word, did_you_mean(word, known));
  }

  /// The program, and any argument that names a file, become part of the cache key.
  std::string with_location(const std::string& argument, Preparation& preparation) const {
    const bool is_program = arguments.empty();
    std::optional<Path> file =
        is_program && argument.find('/') == std::string::npos ? engine::find_program(argument) : std::nullopt;
    if (!file && argument.size() < NAME_MAX && std::filesystem::is_regular_file(preparation.locate(argument)))
      file = preparation.locate(argument);
    if (!file && is_program && !setup.empty())
      throw engine::MissingData("'{}' is missing. {}", argument, setup);
    if (!file && is_program)
      throw InputError("the program '{}' is neither on PATH nor beside this file", argument);
    if (!file) return argument;
    preparation.depend_on_code(*file);
    return *file;
  }

  void run(Context& context) const override {
    const Path metrics = context.workspace / "metrics.json";
    std::map<std::string, std::string> values{{"seed", fmt::to_string(context.seed.value)},
                                              {"metrics", metrics}};
    for (const auto& [stem, paths] : {std::pair{"input", &inputs}, std::pair{"file", &files}}) {
      for (std::size_t i = 0; i < paths->size(); ++i) values[fmt::format("{}{}", stem, i + 1)] = (*paths)[i];
      if (!paths->empty()) values[stem] = paths->front();
    }
    for (const auto& [name, path] : outputs) values[name] = path;

    std::vector<std::string> command;
    for (const std::string& argument : arguments) {
      if (argument == "{inputs}") {
        command.insert(command.end(), inputs.begin(), inputs.end());
        continue;
      }
      command.push_back(fill_placeholders(argument, [&](const std::string& word) {
        if (!values.contains(word)) throw InputError("the stage has nothing for {{{}}}", word);
        return values.at(word);
      }));
    }

    const Path log = context.workspace / "command.log";
    if (const int code = engine::run_program(command, context.workspace, log); code != 0) {
      throw Error("{} ended with code {}{}", written.front(), code, engine::end_of_log(log));
    }
    if (std::filesystem::exists(metrics)) context.findings.metrics = engine::read_metrics(metrics);
  }
};

const Registration<UserCommand> kUserCommand("command",
                                             "Runs your own program, cached like any other stage.");

}  // namespace
}  // namespace roomlab::stages
