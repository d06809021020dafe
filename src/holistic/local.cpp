#include "roomlab/holistic/local.hpp"

#include <algorithm>
#include <cmath>

#include "holistic/cells.hpp"
#include "holistic/maps.hpp"
#include "roomlab/core/error.hpp"

namespace roomlab::holistic {
namespace {

constexpr int kWindowCells = 4;

/// One scale's cells, and the windows over them by their first cell.
struct Level {
  float zoom = 1;
  cv::Size grid{};
  std::vector<CueCells> cues{};
  cv::Mat3f room{};  ///< Height, tilt and the log of depth.
  std::vector<cv::Point> windows{};
};

/// For each window, the mean of its cells, kept at the first of them.
cv::Mat1f window_means(const cv::Mat1f& cells) {
  cv::Mat1f means;
  cv::blur(cells, means, {kWindowCells, kWindowCells}, {0, 0});
  return means;
}

Level make_level(const View& view, const LocalOptions& options, float zoom) {
  constexpr float kLeastMeasured = 0.5F;
  Level level{zoom, view.size() / options.cell};
  for (const Cue cue : options.cues) level.cues.push_back(cue_cells(view, cue, options.cell, zoom));
  if (options.place == Place::room)
    level.room = cell_means({view.height, view.facing_up, view.log_depth}, options.cell);
  const cv::Mat1f measured =
      options.senses().depth ? window_means(resized(view.measured, level.grid)) : cv::Mat1f(level.grid, 1.F);
  for (int y = 0; y + kWindowCells <= level.grid.height; y += options.stride) {
    for (int x = 0; x + kWindowCells <= level.grid.width; x += options.stride) {
      if (measured(y, x) >= kLeastMeasured) level.windows.emplace_back(x, y);
    }
  }
  return level;
}

/// Copies each window's cells into a row of `patterns`, starting at `first`.
void copy_windows(const CueCells& cells, std::span<const cv::Point> windows, cv::Point first,
                  learn::Matrix& patterns) {
  const int run = kWindowCells * cells.values.channels();
  cv::Mat1f energy;
  if (cells.energy_floor > 0) {
    cv::transform(cells.values.mul(cells.values), energy, cv::Mat1f(1, cells.values.channels(), 1.F));
    energy = window_means(energy);
  }
  int row = first.y;
  for (const cv::Point window : windows) {
    const float factor =
        energy.empty() ? 1 : 1 / (kWindowCells * std::sqrt(energy(window) + cells.energy_floor));
    float* next = &patterns(row++, first.x);
    for (int y = window.y; y < window.y + kWindowCells; ++y) {
      const auto* source = cells.values.ptr<float>(y, window.x);
      next = std::transform(source, source + run, next, [=](float value) { return value * factor; });
    }
  }
}

void add_places(const Level& level, Place place, LocalDescriptors& descriptors) {
  // Chosen on training rooms. Height matters most: a level edge at 0.5 m is a bed, at 0.9 m a counter.
  constexpr float kHeightWeight = 1.2F;
  constexpr float kTiltWeight = 0.55F;
  constexpr float kSizeWeight = 0.4F;
  constexpr float kRowWeight = 1.6F;
  std::vector<float>& places = descriptors.places.values;
  for (const cv::Point window : level.windows) {
    const cv::Point middle = window + cv::Point(kWindowCells / 2, kWindowCells / 2);
    descriptors.centres.emplace_back(static_cast<float>(middle.x) / level.grid.width,
                                     static_cast<float>(middle.y) / level.grid.height);
    if (place == Place::picture) places.push_back(kRowWeight * descriptors.centres.back().y);
    if (place == Place::room) {
      const cv::Vec3f& room = level.room(middle);
      places.insert(places.end(), {kHeightWeight * std::clamp(room[0], -0.2F, 3.F), kTiltWeight * room[1],
                                   kSizeWeight * (room[2] + std::log(level.zoom))});
    }
  }
  descriptors.places.rows = static_cast<int>(descriptors.centres.size());
  descriptors.places.columns = place == Place::room ? 3 : place == Place::picture ? 1 : 0;
}

}  // namespace

Senses LocalOptions::senses() const {
  const auto reads_depth = [](Cue cue) {
    return cue == Cue::steps || cue == Cue::creases || cue == Cue::tilt;
  };
  return {!std::ranges::all_of(cues, reads_depth),
          place == Place::room || std::ranges::any_of(cues, reads_depth)};
}

void LocalOptions::describe(OptionList& list) {
  list.choices("cues", cues,
               {{"sift", Cue::sift},
                {"edges", Cue::edges},
                {"colour", Cue::colour},
                {"hues", Cue::hues},
                {"steps", Cue::steps},
                {"creases", Cue::creases},
                {"tilt", Cue::tilt}},
               "What a local descriptor holds. The first four read colour, and the others depth.");
  list.choice("place", place, {{"none", Place::none}, {"picture", Place::picture}, {"room", Place::room}},
              "What it is told of where it lies: nothing, its row, or its height, tilt and size in metres.");
  list.add("cell", cell, "Pixels along a cell, an even number. A window has 4 x 4 cells.").within(2, 16);
  list.add("stride", stride, "Cells from one window to the next.").within(1, 8);
  list.add("scales", scales, "Sizes of window, each twice the last.").within(1, 5);
}

LocalDescriptors local_descriptors(const View& view, const LocalOptions& options) {
  if (options.cues.empty()) throw InputError("cues needs at least one entry");
  if (options.cell % 2 != 0) throw InputError("cell is {}, and must be even", options.cell);
  LocalDescriptors descriptors;
  std::vector<Level> levels;
  for (int zoom = 1; zoom < 1 << options.scales; zoom *= 2) {
    const cv::Size grid = view.size() / (zoom * options.cell);
    const cv::Size size = cv::Size(std::max(grid.width, 1), std::max(grid.height, 1)) * options.cell;
    const cv::Rect whole_cells = cv::Rect({}, size * zoom) & cv::Rect({}, view.size());
    const View shrunk = map_view(view, [&](const cv::Mat1f& map) {
      return size == view.size() ? cv::Mat(map) : resized(map(whole_cells), size);
    });
    levels.push_back(make_level(shrunk, options, static_cast<float>(zoom)));
    add_places(levels.back(), options.place, descriptors);
  }

  int columns = 0;
  for (const CueCells& cells : levels[0].cues)
    columns += kWindowCells * kWindowCells * cells.values.channels();
  descriptors.patterns = learn::Matrix(descriptors.places.rows, columns);
  cv::Point first;
  for (const Level& level : levels) {
    for (const CueCells& cells : level.cues) {
      copy_windows(cells, level.windows, first, descriptors.patterns);
      first.x += kWindowCells * kWindowCells * cells.values.channels();
    }
    first = {0, first.y + static_cast<int>(level.windows.size())};
  }
  return descriptors;
}

}  // namespace roomlab::holistic
