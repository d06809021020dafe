#include "roomlab/corpus/import.hpp"

#include "corpus/readers.hpp"
#include "roomlab/core/labels.hpp"

namespace roomlab::corpus {
namespace {

constexpr auto kTagFormat = "tags";

const std::map<std::string, Listing (*)(const Manifest&)> kFrameFormats{
    {"frames", list_frames},
};

}  // namespace

std::vector<std::string> format_names() {
  std::vector<std::string> names{kTagFormat};
  for (const auto& format : kFrameFormats) names.push_back(format.first);
  std::ranges::sort(names);
  return names;
}

void import_corpus(const Manifest& manifest, const std::filesystem::path& output, const Progress& progress) {
  if (manifest.format == kTagFormat) return import_tags(manifest, output);
  const auto format = kFrameFormats.find(manifest.format);
  if (format == kFrameFormats.end()) {
    throw InputError("there is no format '{}'{}", manifest.format,
                     did_you_mean(manifest.format, format_names()));
  }
  manifest.sensor.check();
  import_listing(format->second(manifest), manifest, output, progress);
}

}  // namespace roomlab::corpus
