#include "roomlab/corpus/tags.hpp"

#include <SQLiteCpp/VariadicBind.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "corpus/row_batch.hpp"
#include "corpus/schema.hpp"
#include "corpus/text_table.hpp"
#include "corpus/vocabulary.hpp"
#include "roomlab/core/soundness.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/corpus/text.hpp"

namespace roomlab::corpus {
namespace {

void sort_distinct(std::vector<int>& numbers) {
  std::ranges::sort(numbers);
  numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
}

// A record's tags are one JSON array, "[3,17,40]". A row a tag would take ten times as long to scan,
// and SQL can still take the array apart.
void parse_tag_list(std::string_view list, std::size_t known_tags, std::vector<int>& numbers) {
  numbers.clear();
  std::size_t number = 0;
  for (const char letter : list.substr(list.size() > 2 ? 1 : list.size())) {
    if (letter == ',' || letter == ']') {
      expect_sound(number < known_tags, "tag records");
      numbers.push_back(static_cast<int>(std::exchange(number, 0)));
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

TagCorpus select_tags(const std::shared_ptr<SQLite::Database>& database) {
  TagCorpus corpus{.size = database->execAndGet("SELECT ifnull(max(id), 0) FROM records").getInt64()};
  for (SQLite::Statement row(*database, "SELECT name, records FROM tags ORDER BY id"); row.executeStep();) {
    corpus.tags.push_back(row.getColumn(0).getString());
    corpus.counts.push_back(row.getColumn(1).getInt64());
  }
  corpus.scan = [database, known = corpus.tags.size()](const TagCorpus::Visitor& visit) {
    const std::filesystem::path path = database->getFilename();
    auto row = reading_corpus(path, [&] { return SQLite::Statement(*database, "SELECT tags FROM records"); });
    std::vector<int> tags;
    const auto read_next = [&] {
      const bool is_there = row.executeStep();
      if (is_there) parse_tag_list(row.getColumn(0).getText(), known, tags);
      return is_there;
    };
    while (reading_corpus(path, read_next)) visit(tags);
  };
  return corpus;
}

}  // namespace

TagCorpus open_tags(const std::filesystem::path& path) {
  const auto database = open_database(path);
  const TagCorpus corpus = reading_corpus(path, [&] { return select_tags(database); });
  return corpus.size == 0 ? tags_of_frames(open_dataset(path)) : corpus;
}

struct TagWriter::Tables {
  SQLite::Database database;
  Aliases aliases;
  int per_owner;
  RowBatch<5> records{database, "records (tags, name, owner, licence, address)"};
  Vocabulary vocabulary{};
  std::vector<std::int64_t> counts{};
  std::map<int, std::vector<int>> implied{};  ///< The names that a tag is an alias of.
  TextTable spellings{};                      ///< 1 more than the spelling's tag.
  TextTable ids{};                            ///< How many records have had each.
  TextTable owners{};
  // Kept from one record to the next, to spare allocations.
  std::vector<TextTable::Key> keys{};
  std::vector<int> numbers{};
  std::string list{};

  /// The tag of a spelling that is met for the first time, or -1 if it is blank.
  int learn(std::string_view spelling) {
    if (label_key(trimmed(spelling)).empty()) return -1;
    const int tag = vocabulary.add(trimmed(spelling));
    for (const std::string& name : names_for(spelling, aliases)) implied[tag].push_back(vocabulary.add(name));
    counts.resize(vocabulary.names().size());
    return tag;
  }

  /// Fills `numbers` from the spellings whose keys are in `keys`.
  void number(const std::vector<std::string_view>& tags) {
    numbers.clear();
    for (std::size_t i = 0; i < tags.size(); ++i) {
      std::int32_t& known = spellings[keys[i]];
      if (known == 0) known = 1 + learn(tags[i]);
      if (known == 0) continue;
      numbers.push_back(known - 1);
      if (const auto names = implied.find(known - 1); names != implied.end()) {
        numbers.insert(numbers.end(), names->second.begin(), names->second.end());
      }
    }
    sort_distinct(numbers);
  }
};

TagWriter::TagWriter(const std::filesystem::path& path, const Aliases& aliases, int per_owner)
    : tables_(new Tables{create_database(path), aliases, per_owner}) {}

TagWriter::~TagWriter() = default;

TagWriter::Outcome TagWriter::add(const TagRecord& record) {
  Tables& tables = *tables_;
  const TextTable::Key id = tables.ids.key_of(record.id);
  tables.keys.clear();
  for (const std::string_view spelling : record.tags)
    tables.keys.push_back(tables.spellings.key_of(spelling));
  if (!record.id.empty() && ++tables.ids[id] > 1) return Outcome::repeated_id;
  if (tables.per_owner > 0 && !record.owner.empty() &&
      ++tables.owners[tables.owners.key_of(record.owner)] > tables.per_owner) {
    return Outcome::over_owner_cap;
  }
  tables.number(record.tags);
  for (const int tag : tables.numbers) ++tables.counts[tag];
  format_tag_list(tables.numbers, tables.list);
  tables.records.add({tables.list, record.id, record.owner, record.licence, record.address});
  return Outcome::stored;
}

void TagWriter::finish(const std::vector<Skipped>& skipped) {
  tables_->records.finish();
  SQLite::Statement row(tables_->database, "INSERT INTO tags VALUES (?, ?, ?)");
  for (int id = 0; const std::string& name : tables_->vocabulary.names()) {
    SQLite::bind(row, id, name, tables_->counts[id]);
    insert_row(row);
    ++id;
  }
  finish_database(tables_->database, skipped);
}

}  // namespace roomlab::corpus
