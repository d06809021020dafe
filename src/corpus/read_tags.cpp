#include <simdjson.h>

#include <deque>
#include <map>

#include "corpus/readers.hpp"
#include "roomlab/corpus/tags.hpp"
#include "roomlab/corpus/text.hpp"

namespace roomlab::corpus {
namespace {

using TagSink = std::function<void(const TagRecord&, std::size_t line)>;

/// A member that services write as text or as a number. A number's digits are kept in `spare`.
std::string_view member_text(simdjson::dom::element value, std::string& spare) {
  if (value.is_string()) return value.get_string().value_unsafe();
  return spare = value.is_null() ? "" : simdjson::minify(value);
}

void read_tag_lines(const Manifest& manifest, const TagSink& add) {
  simdjson::dom::parser parser;
  TagRecord record;
  std::deque<std::string> spares;
  read_lines(manifest.root, [&](std::string_view line, std::size_t number) {
    if (trimmed(line).empty()) return;
    const auto refuse = [&](std::string_view cause) {
      return InputError(R"({}:{}: {}; each line is an object such as {{"id": "1", "tags": ["bed"]}})",
                        manifest.root.string(), number, cause);
    };
    simdjson::dom::object members;
    if (parser.parse(line.data(), line.size()).get(members) != simdjson::SUCCESS)
      throw refuse("is not a JSON object");
    spares.clear();
    const auto text = [&](simdjson::dom::element value) { return member_text(value, spares.emplace_back()); };
    record = {.tags = std::move(record.tags)};
    record.tags.clear();
    bool has_tags = false;
    for (const auto [key, value] : members) {
      if (key == "id") record.id = text(value);
      if (key == "owner") record.owner = text(value);
      if (key == "licence" || key == "license") record.licence = text(value);
      if (key == "address" || key == "url") record.address = text(value);
      if (key != "tags") continue;
      has_tags = true;
      simdjson::dom::array tags;
      if (value.get(tags) == simdjson::SUCCESS) {
        for (const simdjson::dom::element tag : tags) {
          if (tag.is_object() || tag.is_array()) throw refuse("a tag is not text");
          record.tags.push_back(tag.is_string() ? tag.get_string().value_unsafe() : text(tag));
        }
      } else {
        if (value.is_object()) throw refuse("'tags' is not a list");
        record.tags = split_words(text(value), manifest.tag_separators);
      }
    }
    if (!has_tags) throw refuse("has no 'tags'");
    add(record, number);
  });
}

/// A row a record, with the column "tags", or a row a tag, with "id" and "tag".
void read_tag_table(const Manifest& manifest, const TagSink& add) {
  struct Gathered {
    std::string owner;
    std::vector<std::string> tags{};
  };
  std::map<std::string, Gathered> gathered;
  read_csv(manifest.root, {"tags|tag"}, [&](const CsvRow& row) {
    if (row.column("tags")) {
      add({row["id"], split_words(row["tags"], manifest.tag_separators), row["owner"], row["licence|license"],
           row["address|url"]},
          row.line);
    } else {
      gathered.try_emplace(row.text("id"), Gathered{std::string(row["owner"])})
          .first->second.tags.emplace_back(row["tag"]);
    }
  });
  for (const auto& [id, record] : gathered)
    add({id, {record.tags.begin(), record.tags.end()}, record.owner}, 0);
}

}  // namespace

void import_tags(const Manifest& manifest, const std::filesystem::path& output) {
  const auto read = has_extension(manifest.root, {".csv", ".tsv"}) ? read_tag_table : read_tag_lines;
  TagWriter writer(output, manifest.aliases, manifest.per_owner);
  std::vector<Skipped> skipped;
  bool is_empty = true;
  read(manifest, [&](const TagRecord& record, std::size_t line) {
    is_empty = false;
    if (writer.add(record) == TagWriter::Outcome::repeated_id) {
      skipped.push_back({fmt::format("line {}", line), fmt::format("the id '{}' is repeated", record.id)});
    }
  });
  if (is_empty) throw InputError("{}: has no tag records", manifest.root.string());
  writer.finish(skipped);
}

}  // namespace roomlab::corpus
