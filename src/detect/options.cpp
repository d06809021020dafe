#include <algorithm>

#include "detect/window_features.hpp"
#include "roomlab/core/error.hpp"
#include "roomlab/detect/detect.hpp"
#include "roomlab/detect/train.hpp"

namespace roomlab::detect {

void DetectOptions::describe(OptionList& list) {
  list.add("focus", focus, "Skip windows whose 3D size, height or dispersion does not suit the object.");
  list.add("max_detections", max_detections, "The most detections of one object in a frame.").at_least(1);
}

void Design::describe(OptionList& list) {
  list.choice("features", features, {{"channels", Features::channels}, {"histograms", Features::histograms}},
              "Colour and depth channels with boosted trees, or the paper's histograms with AdaBoost over "
              "random forests.");
  list.group("histograms", histograms);
  list.add("smallest_window", smallest_window,
           "The shorter side of the smallest window, in a picture scaled to the area of 320x240.")
      .within(12, 96);
  list.choices("cues", cues, {{"size", Cue::size}, {"height", Cue::height}, {"dispersion", Cue::dispersion}},
               "The 3D properties that get Gaussians (Eq. 13).");
  list.add("log_cues", log_cues,
           "Fit the Gaussians to the logarithms of sizes and dispersion, not to metres.");
  list.add("focus_radius", focus_radius,
           "The focus of attention keeps windows within this many standard deviations; 0 keeps all.")
      .within(0, 100);
  list.add("cue_weight", cue_weight,
           "The power of the Gaussians in a window's probability, unless the trees read depth themselves.")
      .within(0, 10);
  list.add("proposals", proposals, "How many of an object's best windows go on from the scan.")
      .within(1, 4096);
  list.add("overlap", overlap, "A box is suppressed by a better one that it overlaps by more than this.")
      .within(0, 1);
  list.add("voting", voting, "Move each detection to the weighted mean of the boxes that agree with it.");
}

TrainOptions TrainOptions::paper() {
  TrainOptions options;
  options.design.features = Features::histograms;
  options.design.smallest_window = 12;
  options.design.log_cues = false;
  options.design.focus_radius = 3;
  options.design.proposals = 512;
  options.design.cue_weight = 2;
  options.folds = 2;

  options.learn_shapes = false;
  options.positive_windows = 1000;
  options.negative_windows = 1000;
  options.mining_rounds = 3;
  options.mining_frames = 400;
  options.rounds = 100;
  options.survival = 0.002F;
  options.refiner_trees = 0;
  options.verifier_trees = 0;
  return options;
}

void TrainOptions::describe(OptionList& list) {
  using features::Family;
  design.describe(list);
  list.choice(
      "depth", depth,
      {{"optional", DepthUse::optional}, {"required", DepthUse::required}, {"ignored", DepthUse::ignored}},
      "Whether the model uses depth when there is some, cannot do without it, or never uses it.");
  list.choices("channels", channels,
               {{"colour", Family::colour},
                {"gradient", Family::gradient},
                {"depth", Family::depth},
                {"tilt", Family::tilt},
                {"height", Family::height},
                {"placement", Family::placement}},
               "The families of channel features that trees may read.");
  list.add("positives", positives, "The most boxes that a detector learns from; all if not set.").at_least(1);
  list.add("folds", folds,
           "The split's folds are merged into this many. Each gets a classifier that omits it.")
      .within(2, 10);
  list.add("max_frames", max_frames, "A larger corpus is sampled, so that each object has an even share.")
      .at_least(2);
  list.add("frame_memory", frame_memory,
           "Megabytes of frames to keep, at 0.5 each. The others are decoded again on every pass.")
      .at_least(0);
  list.add("mirror", mirror, "Also learn from a mirrored and zoomed copy of each frame.");
  list.add("learn_shapes", learn_shapes, "Scan only the window shapes that an object's boxes have.");
  list.add("positive_windows", positive_windows, "About how many windows are drawn around an object's boxes.")
      .within(1, 100000);
  list.add("negative_windows", negative_windows,
           "Negatives drawn at first, and again in each round of mining.")
      .within(1, 100000);
  list.add("mining_rounds", mining_rounds, "How often the scanner is retrained with its false alarms.")
      .within(0, 10);
  list.add("mining_frames", mining_frames, "The frames that are searched in each round of mining.")
      .at_least(1);
  list.add("rounds", rounds, "Rounds of boosting for each fold's scanner: trees, or with histograms forests.")
      .within(1, 2000);
  list.add("candidates", candidates,
           "The histograms, drawn at random, that get a forest in each round of AdaBoost; 1932 tries all.")
      .at_least(1);
  list.add("survival", survival,
           "At most about this share of the windows in focus passes the whole soft cascade.")
      .within(1e-4, 1);
  list.add("refiner_trees", refiner_trees, "Trees that move each side of a proposal; 0 leaves it in place.")
      .within(0, 2000);
  list.add("verifier_trees", verifier_trees, "Trees that score proposals again; 0 keeps the scanner's score.")
      .within(0, 4000);
}

void TrainOptions::check() const {
  validate(*this);
  if (design.features == Features::histograms) {
    const features::HistogramLayout layout(design.histograms);
    return;
  }
  const auto offered = channel_feature_families(Detail::coarse, depth == DepthUse::required);
  if (std::ranges::find_first_of(offered, channels) == offered.end()) {
    throw InputError(
        "'channels' leaves nothing to read in frames without depth; add \"colour\" or \"gradient\", "
        "or choose depth channels and set depth = \"required\"");
  }
}

}  // namespace roomlab::detect
