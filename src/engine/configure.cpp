#include "roomlab/engine/configure.hpp"

#include <algorithm>

#include "roomlab/core/hash.hpp"
#include "roomlab/core/labels.hpp"
#include "roomlab/engine/code_version.hpp"

namespace roomlab::engine {
namespace {

/// Declares the options of the entries that the settings give to open tables.
void add_table_entries(OptionList& list, const std::vector<Setting>& settings) {
  for (const Setting& setting : settings) {
    for (std::size_t i = 0; i < list.tables().size() && !list.find(setting.key); ++i) {
      const OptionList::OpenTable table = list.tables()[i];
      if (!setting.key.starts_with(table.name + ".")) continue;
      const std::string rest = setting.key.substr(table.name.size() + 1);
      table.add_entry(table.nested ? rest.substr(0, rest.find('.')) : rest, list);
    }
  }
}

Value locate(const Option& option, const Value& value, const Place& place, const Environment& environment) {
  if (const auto* list = value.as<Value::List>()) {
    Value::List located;
    for (const Value& item : *list) located.push_back(locate(option, item, place, environment));
    return {located};
  }
  const auto* text = value.as<std::string>();
  if (!text || text->empty() || option.path == Option::Path::none) return value;
  if (option.path == Option::Path::manifest) return to_value(environment.find("corpora", *text, place));
  const std::filesystem::path path = environment.resolve(*text, place);
  if (option.path == Option::Path::file && !std::filesystem::exists(path)) {
    throw place.error("'{}' names '{}', which is neither beside this file nor under the data folder",
                      option.name, *text);
  }
  return to_value(path);
}

/// `other_keys` are valid words that are not options, for the sake of suggestions.
void bind(OptionList& list, const std::vector<Setting>& settings, std::vector<std::string> other_keys,
          const Place& place, const Environment& environment) {
  add_table_entries(list, settings);
  for (const Setting& setting : settings) {
    if (list.find(setting.key)) continue;
    for (const Option& option : list.options()) other_keys.push_back(option.name);
    for (const OptionList::OpenTable& table : list.tables()) other_keys.push_back(table.name + ".NAME");
    throw setting.place.error("unknown key '{}'{}", setting.key, did_you_mean(setting.key, other_keys));
  }
  for (const Option& option : list.options()) {
    const auto setting = std::ranges::find(settings, option.name, &Setting::key);
    if (setting == settings.end()) {
      if (option.is_required) throw place.error("'{}' is missing: {}", option.name, option.help);
      continue;
    }
    const Value value = locate(option, setting->value, setting->place, environment);
    try {
      option.set(value);
    } catch (const InputError& error) {
      throw setting->place.error("{}", error.what());
    }
  }
}

class Recorder : public Preparation {
 public:
  Recorder(ConfiguredStage& configured, const Place& place, const Environment& environment,
           FileHashes& hashes)
      : configured_(configured), place_(place), environment_(environment), hashes_(hashes) {}

  void read_options(const std::filesystem::path& file, OptionList& options) override {
    engine::read_options(file, options, environment_);
    record(++manifests_ == 1 ? "manifest" : fmt::format("manifest {}", manifests_), options);
  }
  void depend_on(const std::filesystem::path& path) override {
    std::string& data = configured_.ingredients["data"];
    data = hash_bytes(data + hashes_.of(path));
  }
  void depend_on_code(const std::filesystem::path& path) override {
    configured_.ingredients["code of " + path.filename().string()] += hashes_.of(path);
  }
  std::filesystem::path locate(const std::filesystem::path& path) const override {
    return environment_.resolve(path, place_);
  }
  void add_output(std::string name, std::filesystem::path& field, Kind kind) override {
    configured_.signature->output(std::move(name), field, kind, "");
  }
  void use_seed() override { configured_.signature->uses_seed = true; }

  void record(const std::string& what, const OptionList& list) {
    for (const Option& option : list.options()) {
      if (option.path == Option::Path::none) {
        configured_.ingredients[what + " " + option.name] = to_string(option.get());
      } else if (option.path == Option::Path::file) {
        std::vector<std::filesystem::path> files;
        from_value(option.get(), files);
        for (const auto& file : files) configured_.ingredients["file " + option.name] += hashes_.of(file);
      }
    }
  }

 private:
  ConfiguredStage& configured_;
  const Place& place_;
  const Environment& environment_;
  FileHashes& hashes_;
  int manifests_ = 0;
};

void add_code(const StageType& type, Ingredients& ingredients, FileHashes& hashes) {
  const CodeVersion& code = code_version();
  const auto parts = code.stages.find(std::filesystem::path(type.source_file).filename());
  if (parts == code.stages.end()) {
    // A stage from outside this build: nothing less than the whole program is safe.
    ingredients["code of the program"] = hashes.of("/proc/self/exe");
    return;
  }
  for (const auto& [part, hash] : parts->second) ingredients["code of " + part] = hash;
  ingredients["toolchain"] = code.toolchain;
}

}  // namespace

CodeVersion& code_version() {
  static CodeVersion version;
  return version;
}

void read_options(const std::filesystem::path& file, OptionList& options, const Environment& environment) {
  const Node document = read_document(file);
  bind(options, flatten(document.children), {}, document.place, environment);
}

ConfiguredStage describe(const StageType& type) {
  ConfiguredStage configured{type.make(), std::make_unique<Signature>()};
  configured.stage->describe(*configured.signature);
  return configured;
}

const Signature& signature_of(const StageType& type) {
  static std::mutex mutex;
  static std::map<std::string, ConfiguredStage> described;
  const std::scoped_lock lock(mutex);
  if (!described.contains(type.name)) described.emplace(type.name, describe(type));
  return *described.at(type.name).signature;
}

ConfiguredStage configure(const StageType& type, const std::vector<Setting>& options, const Place& place,
                          const Environment& environment, FileHashes& hashes) {
  ConfiguredStage configured = describe(type);
  Signature& signature = *configured.signature;
  std::vector<std::string> inputs;
  inputs.reserve(signature.inputs.size());
  for (const Signature::Port& input : signature.inputs) inputs.push_back(input.name);
  bind(signature.options, options, inputs, place, environment);

  Recorder recorder(configured, place, environment, hashes);
  try {
    configured.stage->prepare(recorder);
  } catch (const MissingData&) {
    throw;
  } catch (const InputError& error) {
    throw place.error("{}", error.what());
  }
  recorder.record("option", signature.options);
  configured.ingredients["type"] = type.name;
  if (signature.nature != Nature::source) add_code(type, configured.ingredients, hashes);
  if (signature.nature == Nature::timed) configured.ingredients["host"] = host_name();
  return configured;
}

}  // namespace roomlab::engine
