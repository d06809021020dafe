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
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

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
