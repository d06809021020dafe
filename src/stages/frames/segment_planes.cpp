#include <fmt/format.h>

#include <algorithm>

#include "roomlab/core/error.hpp"
#include "roomlab/core/model_file.hpp"
#include "roomlab/corpus/dataset.hpp"
#include "roomlab/draw/draw.hpp"
#include "roomlab/holistic/layout.hpp"
#include "stages/frames/kinds.hpp"
#include "stages/records.hpp"

namespace roomlab::stages {
namespace {

struct SegmentPlanes : Stage {
  geometry::PlaneOptions options;
  int pictures = 12;
  Path frames;
  Path layouts;

  void describe(Signature& signature) override {
    signature.options.with_presets(options);
    signature.options.add("pictures", pictures, "Segmented frames to show in the report.").within(0, 200);
    signature.input("frames", frames, kCorpus, "Frames with depth. Their labels are only used for captions.");
    signature.output("layouts", layouts, kLayouts, "Each frame's patches, with their sizes and heights.");
    signature.metric("patches", "The mean number of patches in a frame.");
    signature.metric("coverage", "The mean share of a frame's pixels that lie in a patch.");
  }

  void run(Context& context) const override {
    const Dataset dataset = corpus::open_dataset(frames);
    const auto measure = [&](std::size_t i) {
      const Frame frame = dataset.load(i);
      if (frame.depth.empty())
        throw InputError("frame {} has no depth, which planes need", dataset.records[i].id);
      return holistic::measure_layout(frame, geometry::extract_planes(frame, options));
    };
    const holistic::Layouts result{.segmenter = options,
                                   .items = record_ids(dataset.records),
                                   .layouts = parallel_map(dataset.size(), measure, context.progress)};
    save_model(layouts, result);
    summarise(result.layouts, context.findings);
    if (pictures > 0) context.findings.galleries.push_back(gallery(dataset));
  }

  static void summarise(const std::vector<holistic::Layout>& found, Findings& findings) {
    double patches = 0;
    double coverage = 0;
    int bare = 0;
    for (const holistic::Layout& layout : found) {
      patches += layout.surfaces.size();
      for (const holistic::Surface& surface : layout.surfaces) coverage += surface.share;
      bare += static_cast<int>(layout.surfaces.empty());
    }
    const double count = std::max<std::size_t>(1, found.size());
    findings.metrics = {{"patches", patches / count}, {"coverage", coverage / count}};
    if (bare > 0) {
      findings.warnings.push_back(fmt::format(
          "{} of {} frames have no plane, so their plane features are all zero", bare, found.size()));
    }
  }

  Gallery gallery(const Dataset& dataset) const {
    const std::vector<std::size_t> shown = even_steps(dataset.size(), pictures);
    const auto picture = [&](std::size_t k) {
      const std::size_t i = shown[k];
      const Record& record = dataset.records[i];
      const Frame frame = dataset.load(i);
      const geometry::Segmentation found = geometry::extract_planes(frame, options);
      const std::string scene = record.scene < 0 ? "" : fmt::format(" ({})", dataset.scenes[record.scene]);
      return Picture{.encoded = draw::to_jpeg(draw::with_regions(draw::picture_of(frame), found.labels)),
                     .caption = fmt::format("{}{}: {} patches", record.id, scene, found.patches.size())};
    };
    return {.title = "Planar patches",
            .note = "Frames at even steps through the corpus.",
            .pictures = parallel_map(shown.size(), picture)};
  }
};

const Registration<SegmentPlanes> kSegmentPlanes(
    "segment_planes", "Finds and measures planar patches in depth (Wachsmuth and Swadzba, section 4.1).");

}  // namespace
}  // namespace roomlab::stages
