#include "roomlab/harvest/fetch.hpp"

#include <unistd.h>

#include <iostream>

#include "cli/command.hpp"
#include "cli/folders.hpp"
#include "roomlab/corpus/import.hpp"
#include "roomlab/engine/configure.hpp"
#include "roomlab/grounding/corpus.hpp"

namespace roomlab::cli {
namespace {

/// A line a step. A terminal sees each percent, and a log each tenth.
class FetchDisplay {
 public:
  ~FetchDisplay() { end_line(); }

  void show(const std::string& step, double done) {
    const int percent = static_cast<int>(100 * done) / grain_ * grain_;
    if (step == step_ && percent == percent_) return;
    if (step != step_ || !on_terminal_) end_line();
    std::cerr << fmt::format("{}{}: {}%", on_terminal_ ? "\r" : "", step, percent) << std::flush;
    step_ = step;
    percent_ = percent;
  }

 private:
  void end_line() const {
    if (!step_.empty()) std::cerr << "\n";
  }

  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  int grain_ = on_terminal_ ? 1 : 10;
  std::string step_;
  int percent_ = 0;
};

class FetchCommand : public Command {
 public:
  void describe(Flags flags) override {
    namespace po = boost::program_options;
    folders_.describe_data(flags);
    flags("from", po::value(&own_files_)->value_name("FILE"),
          "A download that you already have. It may be repeated.");
    flags("retries", po::value(&network_.retries)->value_name("N")->default_value(network_.retries),
          "How often to ask each address again.");
    flags("timeout", po::value(&network_.timeout)->value_name("S")->default_value(network_.timeout),
          "Seconds of silence after which to ask again.");
  }

  int run(const std::vector<std::string>& operands) override {
    validate(network_);
    if (!own_files_.empty() && operands.size() > 1) throw InputError("--from goes with one corpus at a time");
    std::vector<corpus::Manifest> manifests;
    manifests.reserve(operands.size());
    for (const std::string& name : operands) manifests.push_back(read_manifest(name));
    int code = kDone;
    for (const corpus::Manifest& manifest : manifests) {
      try {
        fetch(manifest);
      } catch (const InputError&) {
        throw;
      } catch (const Error& error) {  // One dead address does not keep the other corpora away.
        std::cerr << fmt::format("roomlab: {}: {}\n", manifest.name, error.what());
        code = kFailed;
      }
    }
    return code;
  }

 private:
  corpus::Manifest read_manifest(const std::string& name) const {
    const engine::Environment environment = folders_.environment();
    const std::filesystem::path file = environment.find("corpora", name, {.file = "fetch"});
    if (engine::read_document(file).at("format").as<std::string>() == "simulated") {
      throw InputError("{}: is simulated, so there is nothing to download", file.string());
    }
    corpus::Manifest manifest{.name = file.stem()};
    OptionList options;
    std::vector<std::string> formats = corpus::format_names();
    formats.emplace_back("references");
    manifest.describe(options, formats);
    grounding::Hierarchy hierarchy;
    options.table("hierarchy", hierarchy, "Of descriptions. It has no bearing on their download.");
    engine::read_options(file, options, environment);
    corpus::check_manifest(manifest, file);
    return manifest;
  }

  void fetch(const corpus::Manifest& manifest) const {
    if (!std::filesystem::exists(manifest.root)) {
      FetchDisplay display;
      harvest::fetch(manifest, {{own_files_.begin(), own_files_.end()},
                                network_,
                                [&](const std::string& step, double done) { display.show(step, done); }});
    }
    std::cout << fmt::format("{} is at {}\n", manifest.name, manifest.root.string());
    if (!manifest.credit().empty()) std::cout << fmt::format("  {}\n", manifest.credit());
  }

  Folders folders_;
  std::vector<std::string> own_files_;
  harvest::NetworkOptions network_;
};

const CommandRegistration<FetchCommand> kFetchCommand(
    {"fetch", "CORPUS...", "Downloads, checks and unpacks corpora into the data folder.",
     "roomlab fetch nyuv2 ade20k"});

}  // namespace
}  // namespace roomlab::cli
