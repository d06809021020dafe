#include "roomlab/engine/document.hpp"

#include <algorithm>

#include "roomlab/core/labels.hpp"

namespace roomlab::engine {

std::string Place::where() const {
  if (file.empty()) return "--set";
  return line > 0 ? fmt::format("{}:{}", file, line) : file;
}

const Node* Node::find(std::string_view name) const {
  const auto found = std::ranges::find(children, name, &Node::key);
  return is_table && found != children.end() ? &*found : nullptr;
}

const Node& Node::at(std::string_view name) const {
  if (const Node* entry = find(name)) return *entry;
  throw place.error("'{}' is missing", name);
}

const std::vector<Node>& Node::entries(std::string_view name) const {
  static const std::vector<Node> none;
  const Node* table = find(name);
  if (table && !table->is_table) throw table->place.error("'{0}' must be a table, written [{0}]", name);
  return table ? table->children : none;
}

void Node::allow_only(const std::vector<std::string>& names) const {
  if (!is_table) throw place.error("'{}' must be a table", key);
  for (const Node& entry : children) {
    if (std::ranges::find(names, entry.key) == names.end()) {
      throw entry.place.error("unknown key '{}'{}", entry.key, did_you_mean(entry.key, names));
    }
  }
}

const Value& Node::plain_value() const {
  if (!value) throw place.error("'{}' must be a value, not a table", key);
  return *value;
}

std::vector<Setting> flatten(const std::vector<Node>& entries, Setting::Rank rank) {
  std::vector<Setting> settings;
  for (const Node& entry : entries) {
    if (entry.is_table) {
      for (Setting& inner : flatten(entry.children, rank)) {
        inner.key = entry.key + "." + inner.key;
        settings.push_back(std::move(inner));
      }
    } else if (entry.value) {
      settings.push_back({entry.key, *entry.value, entry.place, rank});
    } else {
      throw entry.place.error("'{}' cannot be a list of tables", entry.key);
    }
  }
  return settings;
}

}  // namespace roomlab::engine
