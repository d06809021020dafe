#include "roomlab/corpus/merge.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "corpus/vocabulary.hpp"
#include "roomlab/core/error.hpp"
#include "roomlab/core/unboxed.hpp"
#include "roomlab/corpus/tags.hpp"

namespace roomlab::corpus {
namespace {

/// A part, and where its classes stand among those of the whole.
struct Joined {
  std::string name;
  StoredCorpus corpus;
  std::vector<int> scenes;
  std::vector<int> objects;
};

std::vector<int> numbered(const std::vector<std::string>& labels, Vocabulary& vocabulary) {
  std::vector<int> numbers(labels.size());
  std::ranges::transform(labels, numbers.begin(), [&](const auto& label) { return vocabulary.add(label); });
  return numbers;
}

void merge_tags(std::span<const Part> parts, const std::filesystem::path& output,
                const std::vector<Skipped>& skipped) {
  TagWriter writer(output);
  TagRecord record;
  for (const Part& part : parts) {
    const TagCorpus corpus = open_tags(part.file);
    corpus.scan([&](std::span<const int> tags) {
      record.tags.clear();
      for (const int tag : tags) record.tags.emplace_back(corpus.tags[tag]);
      writer.add(record);
    });
  }
  writer.finish(skipped);
}

void add_frames(CorpusWriter& writer, const Joined& part, const std::string& prefix, int object_count,
                std::set<std::string>& ids) {
  std::vector<Annotation> unknown;
  for (int object = 0; object < object_count; ++object) {
    if (std::ranges::count(part.objects, object) == 0) unknown.push_back(unboxed(object));
  }
  for (std::size_t i = 0; Record record : part.corpus.dataset.records) {
    record.id.insert(0, prefix);
    record.room.insert(0, prefix);
    if (!ids.insert(record.id).second) {
      throw InputError("two frames would be called '{}'; give their manifests different names", record.id);
    }
    if (record.scene >= 0) record.scene = part.scenes[record.scene];
    for (Annotation& annotation : record.annotations) annotation.object = part.objects[annotation.object];
    record.annotations.insert(record.annotations.end(), unknown.begin(), unknown.end());
    writer.add(record, part.corpus.read(i++));
  }
}

/// A camera is easier to recognise than a room, so a source needs a scene in common with another.
std::vector<std::string> telltale_sources(std::span<const Joined> parts) {
  std::vector<std::string> warnings;
  for (const Joined& part : parts.subspan(1)) {
    bool has_rivals = false;
    bool shares_a_scene = false;
    for (const Joined& other : parts) {
      if (&other == &part) continue;
      has_rivals |= !other.scenes.empty();
      shares_a_scene |= std::ranges::find_first_of(part.scenes, other.scenes) != part.scenes.end();
    }
    if (part.scenes.empty() || !has_rivals || shares_a_scene) continue;
    warnings.push_back(
        fmt::format("{} has only scenes that the other corpora lack ({}), so a model may tell them by the "
                    "camera; add frames of a shared scene from the same camera",
                    part.name, fmt::join(part.corpus.dataset.scenes, ", ")));
  }
  return warnings;
}

}  // namespace

std::vector<std::string> merge_corpora(std::span<const Part> parts, const std::filesystem::path& output) {
  Vocabulary scenes;
  Vocabulary objects;
  std::vector<Joined> joined;
  std::vector<Skipped> skipped;
  const auto holds_tags = [](const Joined& part) { return part.corpus.dataset.size() == 0; };
  for (const auto& [name, file] : parts) {
    const StoredCorpus corpus = open_corpus(file);
    joined.push_back(
        {name, corpus, numbered(corpus.dataset.scenes, scenes), numbered(corpus.dataset.objects, objects)});
    for (const Skipped& item : corpus.skipped) skipped.push_back({name + "/" + item.file, item.reason});
    if (holds_tags(joined.back()) != holds_tags(joined.front())) {
      throw InputError("'{}' and '{}' cannot be joined: one holds frames, and the other tag records",
                       parts.front().name, name);
    }
  }
  if (holds_tags(joined.front())) {
    merge_tags(parts, output, skipped);
    return {};
  }

  CorpusWriter writer(output, scenes.names(), objects.names());
  std::set<std::string> ids;
  for (const Joined& part : joined) {
    add_frames(writer, part, &part == &joined.front() ? "" : part.name + "/",
               static_cast<int>(objects.names().size()), ids);
  }
  writer.finish(skipped);
  return telltale_sources(joined);
}

}  // namespace roomlab::corpus
