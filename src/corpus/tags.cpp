#include "roomlab/corpus/tags.hpp"

#include <SQLiteCpp/VariadicBind.h>

#include <memory_resource>
#include <unordered_set>

#include "corpus/schema.hpp"
#include "corpus/vocabulary.hpp"
#include "roomlab/corpus/dataset.hpp"

namespace roomlab::corpus {
namespace {

void sort_distinct(std::vector<int>& numbers) {
  std::ranges::sort(numbers);
  numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
}

// A record's tags are one JSON array, "[3,17,40]". A row a tag would take ten times as long to scan,
// and SQL can still take the array apart.
void parse_tag_list(std::string_view list, std::vector<int>& numbers) {
  numbers.clear();
  int number = 0;
  for (const char letter : list.substr(list.size() > 2 ? 1 : list.size())) {
    if (letter == ',' || letter == ']') {
      numbers.push_back(std::exchange(number, 0));
    } else {
      number = number * 10 + (letter - '0');
    }
  }
}

void format_tag_list(const std::vector<int>& numbers, std::string& list) {
  list = '[';
  for (const int number : numbers) {
    if (list.size() > 1) list += ',';
    const fmt::format_int digits(number);
    list.append(digits.data(), digits.size());
  }
  list += ']';
}

TagCorpus tags_of_frames(const Dataset& dataset) {
  const bool is_split = has_own_split(dataset);
  Vocabulary vocabulary;
  std::vector<std::vector<int>> records;
  for (const Record& frame : dataset.records) {
    if (is_split && !frame.is_training()) continue;
    std::vector<int>& tags = records.emplace_back();
    if (frame.scene >= 0) tags.push_back(vocabulary.add(dataset.scenes[frame.scene]));
    for (const Annotation& box : frame.annotations)
      tags.push_back(vocabulary.add(dataset.objects[box.object]));
    for (const std::string& tag : frame.tags) tags.push_back(vocabulary.add(tag));
    sort_distinct(tags);
  }
  TagCorpus corpus{vocabulary.names(), std::vector<std::int64_t>(vocabulary.names().size()),
                   std::ssize(records)};
  for (const int tag : records | std::views::join) ++corpus.counts[tag];
  corpus.scan = [records = std::move(records)](const TagCorpus::Visitor& visit) {
    for (const std::vector<int>& tags : records) visit(tags);
  };
  return corpus;
}

struct TextHash {
  using is_transparent = void;
  std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>{}(text); }
};

}  // namespace

TagCorpus open_tags(const std::filesystem::path& path) {
  const auto database = open_database(path);
  TagCorpus corpus{.size = database->execAndGet("SELECT ifnull(max(id), 0) FROM records").getInt64()};
  if (corpus.size == 0) return tags_of_frames(open_dataset(path));
  for (SQLite::Statement row(*database, "SELECT name, records FROM tags ORDER BY id"); row.executeStep();) {
    corpus.tags.push_back(row.getColumn(0).getString());
    corpus.counts.push_back(row.getColumn(1).getInt64());
  }
  corpus.scan = [database](const TagCorpus::Visitor& visit) {
    std::vector<int> tags;
    for (SQLite::Statement row(*database, "SELECT tags FROM records"); row.executeStep();) {
      parse_tag_list(row.getColumn(0).getText(), tags);
      visit(tags);
    }
  };
  return corpus;
}

struct TagWriter::Tables {
  SQLite::Database database;
  Aliases aliases;
  int per_owner;
  SQLite::Statement record{database, "INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?)"};
  Vocabulary vocabulary{};
  std::vector<std::int64_t> counts{};
  std::unordered_map<std::string, std::vector<int>, TextHash, std::equal_to<>> meanings{};
  std::unordered_map<std::string, int> owners{};
  std::pmr::monotonic_buffer_resource arena{};
  std::pmr::unordered_set<std::pmr::string> ids{&arena};
  std::vector<int> numbers{};
  std::string list{};

  /// The tags that a spelling stands for, worked out when it is first met.
  const std::vector<int>& meaning_of(std::string_view spelling) {
    if (const auto known = meanings.find(spelling); known != meanings.end()) return known->second;
    std::vector<int> tags;
    if (!label_key(spelling).empty()) tags.push_back(vocabulary.add(spelling));
    for (const std::string& name : names_for(spelling, aliases)) tags.push_back(vocabulary.add(name));
    counts.resize(vocabulary.names().size());
    return meanings.emplace(spelling, std::move(tags)).first->second;
  }
};

TagWriter::TagWriter(const std::filesystem::path& path, const Aliases& aliases, int per_owner)
    : tables_(new Tables{create_database(path), aliases, per_owner}) {}

TagWriter::~TagWriter() = default;

TagWriter::Outcome TagWriter::add(const TagRecord& record) {
  Tables& tables = *tables_;
  if (!record.id.empty() && !tables.ids.emplace(record.id).second) return Outcome::repeated_id;
  if (tables.per_owner > 0 && !record.owner.empty() &&
      ++tables.owners[std::string(record.owner)] > tables.per_owner) {
    return Outcome::over_owner_cap;
  }
  tables.numbers.clear();
  for (const std::string_view spelling : record.tags) {
    for (const int tag : tables.meaning_of(spelling)) tables.numbers.push_back(tag);
  }
  sort_distinct(tables.numbers);
  for (const int tag : tables.numbers) ++tables.counts[tag];
  format_tag_list(tables.numbers, tables.list);
  tables.record.bindNoCopy(1, tables.list);
  for (int place = 2;
       const std::string_view text : {record.id, record.owner, record.licence, record.address}) {
    if (!text.empty()) tables.record.bind(place, std::string(text));
    ++place;
  }
  insert_row(tables.record);
  return Outcome::stored;
}

void TagWriter::finish(const std::vector<Skipped>& skipped) {
  SQLite::Statement row(tables_->database, "INSERT INTO tags VALUES (?, ?, ?)");
  for (int id = 0; const std::string& name : tables_->vocabulary.names()) {
    SQLite::bind(row, id, name, tables_->counts[id]);
    insert_row(row);
    ++id;
  }
  finish_database(tables_->database, skipped);
}

}  // namespace roomlab::corpus
