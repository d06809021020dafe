#pragma once

// Versioned files for models and intermediate results. A type that can be saved has
//
//   static constexpr auto kFileKind = "priors";
//   static constexpr int kFileVersion = 1;
//   void serialize(auto& archive) { archive(scenes, objects, counts); }
//
// and may have `void check() const`, which throws InputError if what was loaded makes no sense.
// This header is heavy: include it from source files only.

#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/set.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace cereal {

/// cereal makes room for a list before it reads it, so a forged length could ask for any amount of memory.
/// Strings and vectors grow sixteenfold instead, each time that they are full, up to the stated length.
template <class List>
void load_in_steps(PortableBinaryInputArchive& archive, List& list) {
  using Item = typename List::value_type;
  constexpr size_type kFirstStep = 1 + 65536 / sizeof(Item);
  size_type length = 0;
  archive(make_size_tag(length));
  list.clear();
  int shift = 0;
  while (length >> shift > kFirstStep) shift += 4;
  for (; shift >= 0; shift -= 4) {
    const std::size_t done = list.size();
    list.resize(length >> shift);
    if constexpr (std::is_arithmetic_v<Item>) {
      archive(binary_data(list.data() + done, (list.size() - done) * sizeof(Item)));
    } else {
      for (std::size_t i = done; i < list.size(); ++i) archive(list[i]);
    }
  }
}

template <class Item>
void load(PortableBinaryInputArchive& archive, std::vector<Item>& items) {
  load_in_steps(archive, items);
}
inline void load(PortableBinaryInputArchive& archive, std::string& text) { load_in_steps(archive, text); }

/// cereal would copy any byte into a bool.
inline void load(PortableBinaryInputArchive& archive, bool& flag) {
  std::uint8_t byte = 0;
  archive(byte);
  flag = byte != 0;
}

}  // namespace cereal

namespace roomlab {

/// The kind that a roomlab file says it is. Throws InputError for any other file.
std::string model_kind(const std::filesystem::path& path);

namespace detail {
void write_model(const std::filesystem::path& path, std::string_view kind, int version,
                 const std::function<void(cereal::PortableBinaryOutputArchive&)>& write);
void read_model(const std::filesystem::path& path, std::string_view kind, int version,
                const std::function<void(cereal::PortableBinaryInputArchive&)>& read);
}  // namespace detail

template <class Model>
void save_model(const std::filesystem::path& path, const Model& model) {
  detail::write_model(path, Model::kFileKind, Model::kFileVersion, [&](auto& archive) { archive(model); });
}

/// Throws InputError if the file is of another kind or version, or is damaged.
template <class Model>
Model load_model(const std::filesystem::path& path) {
  Model model;
  detail::read_model(path, Model::kFileKind, Model::kFileVersion, [&](auto& archive) {
    archive(model);
    if constexpr (requires { model.check(); }) model.check();
  });
  return model;
}

}  // namespace roomlab
