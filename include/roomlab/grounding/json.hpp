#pragma once

// Scenes and corpora as JSON. docs/grounding.md gives the fields. Faults throw InputError.

#include <filesystem>
#include <vector>

#include "roomlab/grounding/corpus.hpp"

namespace roomlab::grounding {

/// A JSON object with `objects`, such as one line of a corpus. Answers in it are not read.
Scene read_scene(const std::filesystem::path& file);

/// A file with one utterance a line, or a folder of such files, named *.jsonl.
std::vector<Dialogue> read_dialogues(const std::filesystem::path& root);

}  // namespace roomlab::grounding
