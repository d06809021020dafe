#pragma once

// What `roomlab inspect` says of a corpus.

#include <nlohmann/json.hpp>

#include "roomlab/engine/cache.hpp"

namespace roomlab::cli {

using Facts = nlohmann::ordered_json;

/// Of the result of the stage `import`.
Facts facts_of_corpus(const engine::Entry& imported);

/// Of the result of the stage `import_references`.
Facts facts_of_references(const engine::Entry& imported);

}  // namespace roomlab::cli
