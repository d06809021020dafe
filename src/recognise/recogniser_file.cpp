// Reading and checking an exported recogniser.

#include <fmt/ranges.h>

#include <algorithm>

#include "roomlab/core/error.hpp"
#include "roomlab/core/labels.hpp"
#include "roomlab/core/model_file.hpp"
#include "roomlab/learn/soundness.hpp"
#include "roomlab/recognise/recogniser.hpp"

namespace roomlab::recognise {
namespace {

template <std::size_t kIndex = 0>
Descriptor load_descriptor_of_kind(const std::filesystem::path& path, const std::string& kind) {
  if constexpr (kIndex == std::variant_size_v<Descriptor>) {
    throw InputError("{}: holds {}, which is not a descriptor", path.string(), kind);
  } else {
    using Alternative = std::variant_alternative_t<kIndex, Descriptor>;
    if (kind == Alternative::kFileKind) return load_model<Alternative>(path);
    return load_descriptor_of_kind<kIndex + 1>(path, kind);
  }
}

void expect_same_labels(const std::vector<std::string>& found, const std::vector<std::string>& wanted,
                        std::string_view owner) {
  if (!std::ranges::equal(found, wanted, {}, label_key, label_key)) {
    throw InputError("'{}' knows {}, where the rest of the recogniser knows {}", owner,
                     fmt::join(found, ", "), fmt::join(wanted, ", "));
  }
}

void check_part(const FramePart& part) {
  const auto checked_size = [](const auto& descriptor) {
    descriptor.check();
    return descriptor.size();
  };
  std::vector<std::size_t> widths;
  widths.reserve(part.descriptors.size());
  for (const Descriptor& descriptor : part.descriptors)
    widths.push_back(std::visit(checked_size, descriptor));
  learn::check_classifier(part.classifier, widths);
}

}  // namespace

Descriptor load_descriptor(const std::filesystem::path& path) {
  return load_descriptor_of_kind(path, model_kind(path));
}

Recogniser::Recogniser(const std::filesystem::path& file) : Recogniser(load_model<Model>(file)) {}

void Model::check() const {
  if (fusions.empty()) throw InputError("a recogniser needs at least one fusion");
  const std::vector<std::string>& scenes = fusions.front().scenes;
  std::vector<std::string> names;
  if (objects) {
    objects->detectors.check();
    objects->reasoning.check();
    expect_same_labels(objects->reasoning.priors.scenes, scenes, ObjectPart::kName);
    expect_same_labels(objects->reasoning.priors.objects, objects->detectors.objects, ObjectPart::kName);
    names.emplace_back(ObjectPart::kName);
  }
  for (const FramePart& part : parts) {
    if (part.name == ObjectPart::kName || std::ranges::count(names, part.name) > 0) {
      throw InputError("the name '{}' is taken by another part", part.name);
    }
    expect_same_labels(part.classifier.classes, scenes, part.name);
    check_part(part);
    names.push_back(part.name);
  }
  for (const Fusion& fusion : fusions) {
    expect_same_labels(fusion.scenes, scenes, "a fusion");
    learn::check_calibration(fusion.pool, fusion.parts.size(), scenes.size());
    for (const std::string& name : fusion.parts) {
      if (std::ranges::count(names, name) == 0) {
        throw InputError("a fusion has the part '{}', which the recogniser lacks{}", name,
                         did_you_mean(name, names));
      }
    }
  }
}

}  // namespace roomlab::recognise
