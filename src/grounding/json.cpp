#include "roomlab/grounding/json.hpp"

#include <algorithm>
#include <map>
#include <sstream>

#include "roomlab/core/json.hpp"

namespace roomlab::grounding {
namespace {

/// Null for a field that is absent.
const Json& optional_field(const Json& record, const char* key) {
  static const Json absent;
  if (!record.is_object())
    throw InputError("expected a JSON object with '{}', not {}", key, record.type_name());
  return record.contains(key) ? record[key] : absent;
}

const Json& required_field(const Json& record, const char* key) {
  const Json& value = optional_field(record, key);
  if (value.is_null()) throw InputError("'{}' is missing", key);
  return value;
}

/// Ids are opaque, and 7 is the same as "7".
std::string as_text(const Json& value, const char* key) {
  if (value.is_null()) return "";
  if (value.is_string()) return value;
  if (value.is_number_integer()) return value.dump();
  throw InputError("'{}' must be text or a whole number, not {}", key, value.type_name());
}

std::string optional_text(const Json& record, const char* key) {
  return as_text(optional_field(record, key), key);
}
std::string required_text(const Json& record, const char* key) {
  return as_text(required_field(record, key), key);
}

double as_number(const Json& value, const std::string& key) {
  if (value.is_null()) return 0;
  if (!value.is_number()) throw InputError("'{}' must be a number, not {}", key, value.type_name());
  return value;
}

Distribution read_distribution(const Json& record, const char* key) {
  const Json& value = optional_field(record, key);
  Distribution distribution;
  if (value.is_object()) {
    for (const auto& [label, weight] : value.items()) distribution[label] = as_number(weight, label);
  } else if (const std::string label = as_text(value, key); !label.empty()) {
    distribution[label] = 1;
  }
  return distribution;
}

/// The objects that a field names, by one id or a list of them.
std::vector<int> find_objects(const Json& record, const char* key, const Scene& scene) {
  const Json& value = optional_field(record, key);
  std::vector<int> found;
  if (value.is_object()) throw InputError("'{}' must be an id or a list of ids", key);
  for (const Json& item : value) {  // A single value iterates as a list of one, and null as none.
    const std::string id = as_text(item, key);
    const auto object = std::ranges::find(scene.objects, id, &Object::id);
    if (object == scene.objects.end()) throw InputError("'{}' is '{}', but no object has that id", key, id);
    found.push_back(static_cast<int>(object - scene.objects.begin()));
  }
  return found;
}

int find_object(const Json& record, const char* key, const Scene& scene) {
  const std::vector<int> found = find_objects(record, key, scene);
  if (found.size() > 1) throw InputError("'{}' must be one id, not {}", key, found.size());
  return found.empty() ? kNoObject : found.front();
}

Object read_object(const Json& record) {
  if (record.contains("color")) throw InputError("'color' is spelled 'colour' here");
  const auto width = static_cast<float>(as_number(optional_field(record, "width"), "width"));
  const auto height = static_cast<float>(as_number(optional_field(record, "height"), "height"));
  const auto x = static_cast<float>(as_number(required_field(record, "x"), "x"));
  const auto y = static_cast<float>(as_number(required_field(record, "y"), "y"));
  return {.id = required_text(record, "id"),
          .region = {x - width / 2, y - height / 2, width, height},
          .type = read_distribution(record, "type"),
          .colour = read_distribution(record, "colour"),
          .name = optional_text(record, "name")};
}

Scene scene_from(const Json& record) {
  const Json& objects = required_field(record, "objects");
  if (!objects.is_array()) throw InputError("'objects' must be a list, not {}", objects.type_name());
  const auto for_each_object = [&](const auto& body) {
    for (std::size_t i = 0; i < objects.size(); ++i) {
      about(fmt::format("objects[{}]", i), [&] { body(i); });
    }
  };
  Scene scene;
  for_each_object([&](std::size_t i) { scene.objects.push_back(read_object(objects[i])); });
  scene.check();
  for_each_object([&](std::size_t i) {
    scene.objects[i].assembly = find_object(objects[i], "part_of", scene);
    scene.objects[i].touches = find_objects(objects[i], "touches", scene);
  });
  scene.check();
  return scene;
}

class DialogueReader {
 public:
  std::vector<Dialogue> dialogues;

  void add(const Json& record) {
    const std::string id = required_text(record, "id");
    const std::size_t index = dialogue_for(record);
    if (!dialogue_of_.emplace(id, index).second) throw InputError("two utterances have the id '{}'", id);
    Dialogue& dialogue = dialogues[index];
    required_field(record, "target");
    dialogue.utterances.push_back(
        {id, required_text(record, "text"), find_object(record, "target", dialogue.scene),
         find_objects(record, "landmark", dialogue.scene), optional_text(record, "name")});
    check_utterance(dialogue.utterances.back(), dialogue.scene);
  }

 private:
  std::size_t dialogue_for(const Json& record) {
    const std::string speaker = required_text(record, "speaker");
    if (const std::string earlier = optional_text(record, "follows"); !earlier.empty()) {
      const auto found = dialogue_of_.find(earlier);
      if (found == dialogue_of_.end() || dialogues[found->second].speaker != speaker) {
        throw InputError("'follows' is '{}', which is no earlier utterance of speaker '{}'", earlier,
                         speaker);
      }
      if (record.contains("objects")) throw InputError("give either 'follows' or 'objects', not both");
      return found->second;
    }
    Dialogue& dialogue = dialogues.emplace_back(Dialogue{speaker, scene_from(record)});
    for (const Json& object : record["objects"]) {
      dialogue.truth.push_back({optional_text(object, "true_type"), optional_text(object, "true_colour")});
    }
    return dialogues.size() - 1;
  }

  std::map<std::string, std::size_t> dialogue_of_;
};

std::vector<std::filesystem::path> corpus_files(const std::filesystem::path& root) {
  if (!std::filesystem::is_directory(root)) return {root};
  std::vector<std::filesystem::path> files;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(root)) {
    if (file.extension() == ".jsonl" && !file.filename().string().starts_with('.')) files.push_back(file);
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace

Scene read_scene(const std::filesystem::path& file) {
  const Json record = read_json(file);
  return about(file.string(), [&] { return scene_from(record); });
}

std::vector<Dialogue> read_dialogues(const std::filesystem::path& root) {
  DialogueReader reader;
  for (const std::filesystem::path& file : corpus_files(root)) {
    std::istringstream lines(read_file(file));
    std::string line;
    for (int number = 1; std::getline(lines, line); ++number) {
      if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
      about(fmt::format("{}:{}", file.string(), number), [&] { reader.add(parse_json(line)); });
    }
  }
  if (reader.dialogues.empty()) {
    throw InputError("{}: no utterances; expected JSON lines, or a folder of .jsonl files", root.string());
  }
  return std::move(reader.dialogues);
}

}  // namespace roomlab::grounding
