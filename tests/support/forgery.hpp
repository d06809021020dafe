#pragma once

// Model files whose checksum is right, whatever they hold.

#include "roomlab/core/error.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/core/hash.hpp"
#include "roomlab/core/model_file.hpp"
#include "support/support.hpp"

namespace roomlab::testing {

/// The bytes of a model's file after its first line.
std::string body_of(const auto& model) {
  const Scratch scratch;
  save_model(scratch / "model", model);
  const std::string bytes = read_file(scratch / "model");
  return bytes.substr(bytes.find('\n') + 1);
}

template <class Model>
Model load_forged(const Scratch& folder, std::string_view body) {
  return load_model<Model>(folder.write("forged", fmt::format("roomlab {} {} {}\n{}", Model::kFileKind,
                                                              Model::kFileVersion, hash_bytes(body), body)));
}

/// Whether the model, saved with this damage, is refused in a message that starts with its file's name.
template <class Model>
bool is_refused_with(Model model, const auto& damage) {
  damage(model);
  const Scratch folder;
  try {
    load_forged<Model>(folder, body_of(model));
  } catch (const InputError& error) {
    return std::string_view(error.what()).starts_with((folder / "forged").native());
  }
  return false;
}

}  // namespace roomlab::testing
