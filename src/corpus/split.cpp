#include "roomlab/corpus/split.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "corpus/copies.hpp"
#include "corpus/rooms.hpp"
#include "roomlab/core/error.hpp"
#include "roomlab/core/labels.hpp"
#include "roomlab/corpus/dataset.hpp"

namespace roomlab::corpus {
namespace {

using Names = std::vector<std::string>;
using Others = SplitOptions::Others;

/// The wanted classes as the user spelled them. If none is wanted, all that can be trained, or else tested.
Names choose_classes(const char* kind, const Names& wanted, const Names& trained, const Names& tested) {
  if (wanted.empty()) return trained.empty() ? tested : trained;
  const Names& known = trained.empty() ? tested : trained;
  for (int i = 0; const std::string& name : wanted) {
    if (find_label(wanted, name) != i++) throw InputError("the {} '{}' is listed twice", kind, name);
    if (!known.empty() && !find_label(known, name)) {
      throw InputError("the corpus has no {} '{}'{}", kind, name, did_you_mean(name, known));
    }
  }
  return wanted;
}

/// For each name, its place among the chosen ones, or `otherwise`.
std::vector<int> places_among(const Names& names, const Names& chosen, int otherwise) {
  std::vector<int> places;
  for (const std::string& name : names) places.push_back(find_label(chosen, name).value_or(otherwise));
  return places;
}

enum class Role { both_sides, training, testing };

/// Adds a corpus's frames under the split's classes. Frames of other scenes get none, for now.
void add_members(Split& split, const StoredCorpus& corpus, Role role, const SplitOptions& options) {
  const Dataset& dataset = corpus.dataset;
  const int pool =
      options.others == Others::pool ? find_label(split.scenes, options.pool_name).value_or(-1) : -1;
  const std::vector<int> scenes = places_among(dataset.scenes, split.scenes, pool);
  const std::vector<int> objects = places_among(dataset.objects, split.objects, -1);
  const bool is_split = options.own_split && has_own_split(dataset);
  for (std::size_t i = 0; i < dataset.size(); ++i) {
    Record record = dataset.records[i];
    const int own = !is_split || record.fold == kNoSide ? kNoSide : record.is_training() ? 0 : kTestFold;
    record.fold = role == Role::both_sides ? own : role == Role::training ? 0 : kTestFold;
    if (own != kNoSide && own != record.fold) continue;
    if (record.scene >= 0) record.scene = scenes[record.scene];
    for (Annotation& annotation : record.annotations) annotation.object = objects[annotation.object];
    std::erase_if(record.annotations, [](const Annotation& annotation) { return annotation.object < 0; });
    split.members.push_back({std::move(record), &corpus, i});
  }
}

void leave_out_other_scenes(Split& split, Others others) {
  for (auto& [record, corpus, index] : split.members) {
    const bool is_other = record.scene < 0 && corpus->dataset.records[index].scene >= 0;
    const bool stays = others == Others::keep || (others == Others::train && record.is_training());
    if (is_other && !stays) record.fold = kLeftOut;
  }
}

void remove_left_out(Split& split) {
  std::erase_if(split.members, [](const Split::Member& member) { return member.record.fold == kLeftOut; });
}

void keep_rooms_apart(const Split& split) {
  std::map<std::string, const Record*> trained;
  for (const Split::Member& member : split.members) {
    if (member.record.is_training()) trained.emplace(member.record.room, &member.record);
  }
  for (const Split::Member& member : split.members) {
    const Record& record = member.record;
    const auto other = trained.find(record.room);
    if (record.fold != kTestFold || other == trained.end()) continue;
    throw InputError(
        "the room '{}' has the training frame '{}' and the test frame '{}'; put it on one side, or set "
        "own_split = false, or protocol = \"known_rooms\"",
        record.room, other->second->id, record.id);
  }
}

/// Two corpora may each have a "0001". A photo that is a room of its own takes the room along.
void rename_clashing_ids(Split& split) {
  std::set<std::string> ids;
  for (Split::Member& member : split.members) {
    Record& record = member.record;
    while (!ids.insert(record.id).second) {
      if (record.room == record.id) record.room.insert(0, "test/");
      record.id.insert(0, "test/");
    }
  }
}

Record without_labels(Record record) {
  record.scene = -1;
  record.annotations.clear();
  record.tags.clear();
  record.caption.clear();
  return record;
}

}  // namespace

Split make_split(const StoredCorpus& corpus, const StoredCorpus* test_corpus, const SplitOptions& options,
                 Seed seed) {
  const Dataset& trained = corpus.dataset;
  const Dataset& tested = test_corpus ? test_corpus->dataset : trained;
  if (trained.size() == 0 || tested.size() == 0) throw InputError("the corpus has no frames to split");
  const bool known_rooms = options.protocol == SplitOptions::Protocol::known_rooms;
  if (known_rooms && test_corpus) throw InputError("protocol = \"known_rooms\" has no use for a test corpus");

  Split split{choose_classes("scene", options.scenes, trained.scenes, tested.scenes),
              choose_classes("object", options.objects, trained.objects, tested.objects)};
  if (options.others == Others::pool && !find_label(split.scenes, options.pool_name)) {
    split.scenes.push_back(options.pool_name);
  }
  const Seed layout = options.resample ? seed : Seed{};
  add_members(split, corpus, test_corpus ? Role::training : Role::both_sides, options);
  if (test_corpus) {
    add_members(split, *test_corpus, Role::testing, options);
    rename_clashing_ids(split);
  }
  // Neighbouring frames of a recording may well look the same.
  const Copies copies = find_copies(split, known_rooms ? Likeness::same_file : Likeness::same_picture);
  house_copies_together(split, copies);
  divide_rooms(split, options.test_share, layout.derive("sides"));
  leave_out_other_scenes(split, options.others);
  if (options.train_rooms > 0) cap_training_rooms(split, options.train_rooms, seed.derive("rooms"));
  if (known_rooms) {
    hold_out_frames(split, options.held_out, seed.derive("held out"));
    split.warnings.clear();  // They are about test rooms, and there are none now.
  }
  keep_copies_apart(split, copies, options.duplicates);
  if (!known_rooms) keep_rooms_apart(split);
  if (options.train_frames > 0) cap_training_frames(split, options.train_frames, seed.derive("frames"));
  remove_left_out(split);

  if (known_rooms || options.fold_by == SplitOptions::FoldBy::frames) {
    fold_by_frames(split, options.folds);
  } else {
    fold_by_room(split, options.folds, layout.derive("folds"));
  }
  const auto trains = [](const Split::Member& member) { return member.record.is_training(); };
  if (options.test_share > 0 && std::ranges::all_of(split.members, trains)) {
    throw InputError(
        "no frame is left to test on, as a room is never divided; add rooms, or a test corpus, or set "
        "protocol = \"known_rooms\" to hold out frames of a recording");
  }
  return split;
}

void write_split(const Split& split, const std::filesystem::path& train, const std::filesystem::path& frames,
                 const std::filesystem::path& truth) {
  CorpusWriter train_writer(train, split.scenes, split.objects);
  CorpusWriter frames_writer(frames, split.scenes, split.objects);
  CorpusWriter truth_writer(truth, split.scenes, split.objects);
  for (const auto& [record, corpus, index] : split.members) {
    const EncodedFrame frame = corpus->read(index);
    if (record.is_training()) train_writer.add(record, frame);
    frames_writer.add(record.is_training() ? record : without_labels(record), frame);
    truth_writer.add(record);
  }
  train_writer.finish();
  frames_writer.finish();
  truth_writer.finish();
}

}  // namespace roomlab::corpus
