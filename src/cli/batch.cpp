#include "cli/batch.hpp"

#include <algorithm>
#include <iostream>

namespace roomlab::cli {
namespace {

std::vector<std::filesystem::path> experiments_under(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  for (const std::filesystem::path& file : std::filesystem::recursive_directory_iterator(folder)) {
    const std::string shelf = file.parent_path().filename();
    if (file.extension() == ".toml" && shelf != "pipelines" && shelf != "corpora") files.push_back(file);
  }
  if (files.empty()) throw InputError("{}: holds no experiment", folder.string());
  std::ranges::sort(files);
  return files;
}

bool is_quick(const std::filesystem::path& file) {
  bool quick = false;
  engine::read_document(file).read("quick", quick);
  return quick;
}

}  // namespace

void Batch::describe(Command::Flags flags) {
  runner_.describe(flags);
  flags("out", boost::program_options::value(&out_)->value_name("DIR"),
        "Holds each experiment's output folder (results).");
  flags("quick", boost::program_options::bool_switch(&quick_),
        "Of a folder's experiments, only those with quick = true.");
}

void Batch::run(const std::vector<std::string>& operands,
                const std::function<void(const BatchItem&)>& visit) {
  std::vector<std::pair<BatchItem, std::optional<Prepared>>> items;
  for (const std::string& operand : operands) {
    const bool is_folder = std::filesystem::is_directory(operand);
    for (const auto& file :
         is_folder ? experiments_under(operand) : std::vector{runner_.folders().experiment(operand)}) {
      if (is_folder && quick_ && !is_quick(file)) continue;
      const std::string name = engine::experiment_name(file);
      if (std::ranges::any_of(items, [&](const auto& other) { return other.first.name == name; })) {
        throw InputError("{}: another experiment is already called '{}'", file.string(), name);
      }
      auto& [item, prepared] = items.emplace_back(BatchItem{name}, std::nullopt);
      try {
        prepared = runner_.prepare(file);
      } catch (const engine::MissingData& missing) {
        if (!is_folder) throw;
        item.skipped = missing.what();
      }
      if (prepared && is_folder && runner_.needs_harvest(*prepared)) {
        item.skipped =
            fmt::format("it has no harvest yet; `roomlab run {}` takes one from the web", file.string());
      }
    }
  }

  for (auto& [item, prepared] : items) {
    if (item.skipped.empty()) {
      item.tolerances = prepared->experiment.tolerances;
      item.finished = runner_.run(*prepared, out() / item.name);
    } else {
      std::cerr << fmt::format("Skipped {}: {}\n", item.name, item.skipped);
    }
    visit(item);
    item.finished.reset();
  }
}

void References::describe(Command::Flags flags) {
  flags("references", boost::program_options::value(&root_)->value_name("DIR"),
        "The accepted figures (results/reference).");
}

}  // namespace roomlab::cli
