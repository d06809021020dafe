#pragma once

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/value_semantic.hpp>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace roomlab::cli {

inline constexpr int kDone = 0;
inline constexpr int kFailed = 1;    ///< A stage failed, or a check regressed.
inline constexpr int kBadInput = 2;  ///< Bad usage or input. Throwing InputError gives this.

/// One word after `roomlab`. Results go to standard output, and messages to standard error.
class Command {
 public:
  using Flags = boost::program_options::options_description_easy_init;

  virtual ~Command() = default;
  virtual void describe(Flags /*flags*/) {}
  /// Returns the exit code.
  virtual int run(const std::vector<std::string>& operands) = 0;
};

struct CommandHelp {
  std::string name;
  std::string operands;  ///< "FILE", "MODEL INPUT..." or "[TYPE]". It also sets how many are accepted.
  std::string summary;
  std::string example;
};

struct CommandType {
  CommandHelp help;
  std::function<std::unique_ptr<Command>()> make;
  std::string model_kind{};  ///< For `predict`, which is a different command for each kind of model.
};

std::vector<CommandType>& commands();

/// The command's own flags, and --help.
boost::program_options::options_description flags_of(Command& command);

/// A constant of this type, in the command's own file, adds the command to the program.
template <class C>
struct CommandRegistration {
  explicit CommandRegistration(CommandHelp help) {
    commands().push_back({std::move(help), [] { return std::make_unique<C>(); }});
  }
};

/// Runs the command that the arguments name, and returns the exit code.
int dispatch(std::vector<std::string> arguments);

}  // namespace roomlab::cli
