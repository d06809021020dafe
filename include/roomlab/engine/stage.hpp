#pragma once

// All that a stage needs to know of the engine. docs/architecture.md shows how to write one.

#include <filesystem>
#include <functional>
#include <memory>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>

#include "roomlab/core/error.hpp"
#include "roomlab/core/findings.hpp"
#include "roomlab/core/options.hpp"
#include "roomlab/core/parallel.hpp"
#include "roomlab/core/seed.hpp"

namespace roomlab::engine {

/// What flows along an edge of the graph. An input accepts only outputs of its own kind.
struct Kind {
  std::string_view name;
  std::string_view extension;
};

/// A user's own file, of any format. It fits every input, and every output fits it.
inline constexpr Kind kAnyFile{"file", ""};

/// How a stage relates to the cache.
enum class Nature {
  pure,    ///< A function of its inputs, options and seed.
  source,  ///< Reads the outside world. Kept under its options alone until the user asks for a refresh.
  timed,   ///< Measures time. Runs alone, is not reused on another host, and feeds only reports.
};

/// How a nightly check may compare a metric with its reference.
enum class MetricKind {
  figure,      ///< The same on every run.
  time,        ///< Seconds, or a rate. It depends on the machine, so it is never compared.
  time_ratio,  ///< One time over another, such as a speed-up. It is compared loosely.
};

/// Data that has not been fetched. The message says how to get it.
class MissingData : public InputError {
 public:
  using InputError::InputError;
};

/// What a stage takes and gives. The engine fills in the fields that are described here.
struct Signature {
  struct Port {
    std::string name;
    Kind kind;
    std::string help;
    bool is_required = true;
    std::filesystem::path* one = nullptr;
    std::vector<std::filesystem::path>* many = nullptr;
  };
  struct Metric {
    std::string name;  ///< "ap.*" stands for a family whose members depend on the data.
    std::string help;
    MetricKind kind;
  };

  OptionList options;
  std::vector<Port> inputs;
  std::vector<Port> outputs;
  std::vector<Metric> metrics;
  Nature nature = Nature::pure;
  bool uses_seed = false;

  void input(std::string name, std::filesystem::path& field, Kind kind, std::string help);
  /// The path stays empty if the pipeline does not connect it.
  void optional_input(std::string name, std::filesystem::path& field, Kind kind, std::string help);
  /// Any number of inputs, in the pipeline's order.
  void input_list(std::string name, std::vector<std::filesystem::path>& field, Kind kind, std::string help);
  /// A file that `run` must write.
  void output(std::string name, std::filesystem::path& field, Kind kind, std::string help);
  void metric(std::string name, std::string help, MetricKind kind = MetricKind::figure);
};

/// A stage's view of the planner, before anything runs.
class Preparation {
 public:
  virtual ~Preparation() = default;

  /// Fills the options from a TOML file, such as a manifest. Their values join the cache key.
  virtual void read_options(const std::filesystem::path& file, OptionList& options) = 0;
  /// The contents of a file, or the names and contents of all files under a folder, join the key.
  virtual void depend_on(const std::filesystem::path& path) = 0;
  /// The same for a user's program, which a reference does not count as data.
  virtual void depend_on_code(const std::filesystem::path& path) = 0;
  /// A path as written in the stage's own file: beside that file, or else under the data folder.
  virtual std::filesystem::path locate(const std::filesystem::path& path) const = 0;
  /// For a stage whose outputs depend on its options.
  virtual void add_output(std::string name, std::filesystem::path& field, Kind kind) = 0;
  /// For a stage whose need of a seed depends on its options.
  virtual void use_seed() = 0;
};

/// A stage's view of the engine while it runs.
struct Context {
  Seed seed{};  ///< Zero unless the stage said that it uses one.
  Findings findings{};
  Progress progress{};
  /// For working files. A source's survives interruptions, so that it can resume.
  std::filesystem::path workspace{};
};

class Stage {
 public:
  virtual ~Stage() = default;

  virtual void describe(Signature& signature) = 0;
  /// Called once the options are set. Throws InputError for what can be refused before any work.
  virtual void prepare(Preparation& /*preparation*/) {}
  virtual void run(Context& context) const = 0;
};

struct StageType {
  std::string name;
  std::string help;
  std::string source_file;  ///< Its code, and that of the modules it includes, is part of the cache key.
  std::function<std::unique_ptr<Stage>()> make;
};

/// Every registered type, by name.
const std::vector<StageType>& stage_types();
void register_stage_type(StageType type);

/// A constant of this type, in the stage's own file, makes the stage known to pipelines.
template <class S>
struct Registration {
  Registration(std::string name, std::string help,
               const std::source_location& where = std::source_location::current()) {
    register_stage_type(
        {std::move(name), std::move(help), where.file_name(), [] { return std::make_unique<S>(); }});
  }
};

}  // namespace roomlab::engine
