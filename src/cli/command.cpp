#include "cli/command.hpp"

#include <malloc.h>

#include <algorithm>
#include <boost/program_options.hpp>
#include <csignal>
#include <iostream>
#include <opencv2/core/utility.hpp>
#include <opencv2/core/utils/logger.hpp>
#include <sstream>

#include "roomlab/core/error.hpp"
#include "roomlab/core/labels.hpp"
#include "roomlab/core/model_file.hpp"
#include "roomlab/engine/code_version.hpp"

namespace roomlab::cli {
namespace {

namespace po = boost::program_options;

std::string overview() {
  std::string text = "usage: roomlab COMMAND ...\n\nExperiments in recognising indoor scenes.\n\n";
  for (const CommandType& type : commands())
    text += fmt::format("  {:9} {}\n", type.help.name, type.help.summary);
  return text +
         "\nexample:\n  roomlab run quickstart\n\n`roomlab COMMAND --help` says more, and `roomlab "
         "--version` gives the version.\n";
}

void print_help(const CommandType& type) {
  const CommandHelp& help = type.help;
  std::cout << fmt::format("usage: roomlab {} {} [options]\n\n{}\n\n", help.name, help.operands, help.summary)
            << flags_of(*type.make()) << fmt::format("\nexample:\n  {}\n\n", help.example);
}

void check_operands(const CommandHelp& help, std::size_t count) {
  std::size_t fewest = 0;
  std::size_t most = 0;
  std::istringstream words(help.operands);
  for (std::string word; words >> word; ++most) fewest += word.starts_with('[') ? 0 : 1;
  if (count < fewest || (count > most && help.operands.find("...") == std::string::npos)) {
    throw InputError("usage: roomlab {} {} [options]\nexample: {}", help.name, help.operands, help.example);
  }
}

int run_command(const CommandType& type, const std::vector<std::string>& arguments) {
  const std::unique_ptr<Command> command = type.make();
  const po::options_description flags = flags_of(*command);
  std::vector<std::string> operands;
  try {
    const auto style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    const po::parsed_options parsed = po::command_line_parser(arguments).options(flags).style(style).run();
    operands = po::collect_unrecognized(parsed.options, po::include_positional);
    po::variables_map values;
    po::store(parsed, values);
    po::notify(values);
  } catch (const po::unknown_option& error) {
    std::vector<std::string> known;
    for (const auto& flag : flags.options()) known.push_back("--" + flag->long_name());
    throw InputError("{}{}", error.what(), did_you_mean(error.get_option_name(), known));
  } catch (const po::error& error) {
    throw InputError("{}", error.what());
  }
  check_operands(type.help, operands.size());
  return command->run(operands);
}

/// Of the commands of one name, the one for the model that the first argument names.
const CommandType& for_model(const std::vector<CommandType>& candidates,
                             const std::vector<std::string>& arguments) {
  if (candidates.front().model_kind.empty()) return candidates.front();
  if (arguments.empty() || arguments[0].starts_with('-'))
    throw InputError(
        "the model comes first, as its kind decides the options: roomlab predict MODEL INPUT... [options]");
  const std::string kind = model_kind(arguments[0]);
  const auto found = std::ranges::find(candidates, kind, &CommandType::model_kind);
  if (found == candidates.end())
    throw InputError("{}: holds {}, which is not a model that can predict", arguments[0], kind);
  return *found;
}

bool asks_for_help(const std::string& argument) { return argument == "--help" || argument == "-h"; }

int choose_and_run(std::vector<std::string> arguments) {
  if (arguments.empty()) throw InputError("no command was given\n{}", overview());
  if (arguments.size() == 2 && arguments.front() == "help") arguments = {arguments.back(), "--help"};
  const std::string name = arguments.front();
  arguments.erase(arguments.begin());
  if (asks_for_help(name) || name == "help" || name == "--version") {
    std::cout << (name == "--version" ? "roomlab " + engine::code_version().version + "\n" : overview());
    return kDone;
  }

  std::vector<CommandType> candidates;
  std::vector<std::string> names;
  for (const CommandType& type : commands()) {
    names.push_back(type.help.name);
    if (type.help.name == name) candidates.push_back(type);
  }
  if (candidates.empty()) throw InputError("unknown command '{}'{}", name, did_you_mean(name, names));
  if (std::any_of(arguments.begin(), std::ranges::find(arguments, "--"), asks_for_help)) {
    std::ranges::for_each(candidates, print_help);
    return kDone;
  }
  return run_command(for_model(candidates, arguments), arguments);
}

}  // namespace

std::vector<CommandType>& commands() {
  static std::vector<CommandType> types;
  return types;
}

po::options_description flags_of(Command& command) {
  po::options_description flags("options", 100);
  command.describe(flags.add_options());
  flags.add_options()("help,h", "Show this help.");
  return flags;
}

int dispatch(std::vector<std::string> arguments) {
  // Work is divided by frames and stages, under one -j. OpenCV's own threads would escape it.
  cv::setNumThreads(0);
  cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
  engine::code_version().toolchain += ", OpenCV " + cv::getVersionString();
  // A frame's buffers then serve the next frame, instead of going back to the system and faulting in again.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size is then an error like a full disk.
  std::ranges::stable_sort(commands(), {}, [](const CommandType& type) { return type.help.name; });
  try {
    return choose_and_run(std::move(arguments));
  } catch (const std::exception& error) {
    std::cerr << "roomlab: " << error.what() << '\n';
    return dynamic_cast<const InputError*>(&error) ? kBadInput : kFailed;
  }
}

}  // namespace roomlab::cli
