// A window's features are the means of every channel in 4x4 pieces and a margin around them, then
// numbers derived from those. The windows of a grid share their pieces, so a scan pools the picture
// once for each grid, and a feature is a channel's plane seen at an offset.

#include <algorithm>
#include <cmath>

#include "detect/patterns.hpp"
#include "detect/window_features.hpp"

namespace roomlab::detect {
namespace {

using features::Family;
using features::kColourChannels;
using features::kDepthChannels;
using features::kLevelsPerOctave;

constexpr int kSide = kPieces + 2;
constexpr int kCoarsePieces = kSide * kSide;
constexpr int kLogDepth = kColourChannels;
constexpr std::array kCentralPieces{2 * kSide + 2, 2 * kSide + 3, 3 * kSide + 2, 3 * kSide + 3};

/// Fine features also have the box among eight like it, the picture in three bands, and the patterns.
constexpr int kSurroundings = 9;
constexpr int kBands = 3;

std::uint8_t to_byte(float value) { return cv::saturate_cast<std::uint8_t>(value); }

// Features that follow from where a window is and not from what it shows.
constexpr int kPlacements = 6;
constexpr int kMetricSizes = 2;

std::array<std::uint8_t, 3> shape_features(const Box& box) {
  return {to_byte(128 + 40 * std::log2(box.width / box.height)), to_byte(48 * std::log2(box.width / 10)),
          to_byte(48 * std::log2(box.height / 10))};
}
std::uint8_t side_gap(const Box& box, cv::Size picture) {
  return to_byte(1.5F * std::min(box.x, static_cast<float>(picture.width) - box.right()));
}
std::array<std::uint8_t, 2> row_features(const Box& box, cv::Size picture) {
  const float scale = 255.0F / static_cast<float>(picture.height);
  return {to_byte(scale * box.y), to_byte(scale * box.bottom())};
}

/// Added to a log depth, these give the logarithms of the box's width and height in metres.
std::array<std::int16_t, kMetricSizes> angular_sizes(const Box& box, const Camera& camera) {
  const auto level = [](float angle) {
    return cv::saturate_cast<std::int16_t>(kLevelsPerOctave * std::log2(angle) + 96);
  };
  return {level(box.width / camera.fx), level(box.height / camera.fy)};
}

std::uint8_t clamped(std::int16_t value) { return std::clamp<std::int16_t>(value, 0, 255); }
std::uint8_t mean_of_four(int a, int b, int c, int d) { return (a + b + c + d + 2) / 4; }
std::uint8_t relative_depth(std::uint8_t piece, std::uint8_t centre) {
  return clamped(128 + 4 * (piece - centre));
}

class ChannelFeatures : public WindowFeatures {
 public:
  ChannelFeatures(const View& view, const std::vector<Grid>& grids, bool with_depth)
      : view_(view),
        grids_(grids),
        with_depth_(with_depth),
        integral_(view.colour_cells, with_depth ? view.depth_cells : cv::Mat()),
        bands_(kBands * integral_.channels()),
        tables_(grids.size()) {
    const cv::Size2f picture = view.size;
    integral_.pool({}, {picture.width, picture.height / kBands}, {1, kBands}, bands_.data());
  }

  void prepare(std::span<const learn::Ensemble* const> /*scanners*/) override {}

  /// Scans may run in parallel if they are of different grids.
  std::int64_t scan(const learn::Ensemble& scanner, std::span<GridScan> parts) override {
    std::int64_t operations = 0;
    for (auto& [grid, sums, survivors] : parts) {
      if (tables_[grid].columns.starts.empty()) tables_[grid] = pooled(grids_[grid]);
      learn::Survivors result = learn::run_cascade(scanner, tables_[grid].columns, sums);
      operations += result.trees_run * (3 << scanner.depth);
      survivors = std::move(result.rows);
    }
    return operations;
  }

  void release(std::size_t grid) override { tables_[grid] = {}; }

  std::int64_t describe(const Box& box, Detail detail, std::uint8_t* features) const override {
    const int channels = integral_.channels();
    std::uint8_t* next = features;
    const auto put = [&](const auto& values) { next = std::ranges::copy(values, next).out; };
    const auto pool = [&](cv::Point2f corner, cv::Size2f piece, cv::Size count) {
      integral_.pool(corner, piece, count, next);
      next += count.area() * channels;
    };
    const auto depth_of = [&](int piece) { return features[piece * channels + kLogDepth]; };
    std::uint8_t centre = 0;
    const auto put_relative_depths = [&](const std::uint8_t* pieces, int count) {
      for (int i = 0; i < count; ++i) *next++ = relative_depth(pieces[i * channels + kLogDepth], centre);
    };

    const cv::Size2f piece(box.width / kPieces, box.height / kPieces);
    pool({box.x - piece.width, box.y - piece.height}, piece, {kSide, kSide});
    put(shape_features(box));
    *next++ = side_gap(box, view_.size);
    put(row_features(box, view_.size));
    if (with_depth_) {
      const auto [a, b, c, d] = kCentralPieces;
      centre = mean_of_four(depth_of(a), depth_of(b), depth_of(c), depth_of(d));
      for (const std::int16_t angle : angular_sizes(box, view_.camera)) *next++ = clamped(centre + angle);
      put_relative_depths(features, kCoarsePieces);
    }
    if (detail == Detail::fine) {
      const std::uint8_t* surroundings = next;
      pool({box.x - box.width, box.y - box.height}, {box.width, box.height}, {3, 3});
      put(bands_);
      write_patterns(features, channels, next);
      next += kPatterns * channels;
      if (with_depth_) put_relative_depths(surroundings, kSurroundings);
    }
    return next - features;
  }

 private:
  struct Table {
    learn::ByteTable planes{};
    learn::Columns columns{};
  };

  /// The coarse features of all a grid's windows, in the order that `describe` gives them.
  Table pooled(const Grid& grid) const {
    const int channels = integral_.channels();
    const cv::Size pieces(grid.pitch, grid.count.height + kSide - 1);
    cv::Mat1b means(pieces.area(), channels);
    integral_.pool({-grid.step.width, -grid.step.height}, grid.step, pieces, means[0]);
    Table table{learn::ByteTable(pieces.area(), channels + kPlacements + kMetricSizes + kCoarsePieces + 1),
                {.rows = grid.numbers()}};
    table.planes.set(0, 0, channels, {means[0], means.total()});

    std::vector<const std::uint8_t*>& starts = table.columns.starts;
    starts.resize(kCoarsePieces * channels);
    for (int piece = 0; piece < kCoarsePieces; ++piece) {
      const int offset = piece / kSide * grid.pitch + piece % kSide;
      for (int c = 0; c < channels; ++c) starts[piece * channels + c] = table.planes.column(c) + offset;
    }
    int used = channels;
    const auto new_column = [&] {
      starts.push_back(table.planes.column(used));
      return table.planes.column(used++);
    };
    const std::size_t rows = grid.numbers();
    for (const std::uint8_t value : shape_features(grid.first)) std::fill_n(new_column(), rows, value);
    const std::array places{new_column(), new_column(), new_column()};
    for (int x = 0; x < grid.pitch; ++x) places[0][x] = side_gap(grid.window(x), view_.size);
    for (int start = 0; start < grid.count.height * grid.pitch; start += grid.pitch) {
      const auto [top, bottom] = row_features(grid.window(start), view_.size);
      if (start > 0) std::copy_n(places[0], grid.pitch, places[0] + start);
      std::fill_n(places[1] + start, grid.pitch, top);
      std::fill_n(places[2] + start, grid.pitch, bottom);
    }
    if (!with_depth_) return table;

    const auto depth_of = [&](int piece) { return starts[piece * channels + kLogDepth]; };
    std::uint8_t* centre = table.planes.column(used++);
    const std::array central{depth_of(kCentralPieces[0]), depth_of(kCentralPieces[1]),
                             depth_of(kCentralPieces[2]), depth_of(kCentralPieces[3])};
    for (std::size_t i = 0; i < rows; ++i) {
      centre[i] = mean_of_four(central[0][i], central[1][i], central[2][i], central[3][i]);
    }
    for (const std::int16_t angle : angular_sizes(grid.first, view_.camera)) {
      std::transform(centre, centre + rows, new_column(),
                     [=](std::uint8_t depth) { return clamped(depth + angle); });
    }
    for (int piece = 0; piece < kCoarsePieces; ++piece) {
      const std::uint8_t* depths = depth_of(piece);
      std::transform(depths, depths + rows, centre, new_column(),
                     [](std::uint8_t own, std::uint8_t middle) { return relative_depth(own, middle); });
    }
    return table;
  }

  const View& view_;
  const std::vector<Grid>& grids_;
  bool with_depth_;
  features::ChannelIntegral integral_;
  std::vector<std::uint8_t> bands_;
  std::vector<Table> tables_;
};

}  // namespace

std::unique_ptr<WindowFeatures> channel_features(const View& view, const std::vector<Grid>& grids,
                                                 bool with_depth) {
  return std::make_unique<ChannelFeatures>(view, grids, with_depth);
}

std::vector<Family> channel_feature_families(Detail detail, bool with_depth) {
  const int channels = kColourChannels + (with_depth ? kDepthChannels : 0);
  std::vector<Family> families;
  const auto add_pieces = [&](int count) {
    for (int i = 0; i < count * channels; ++i) families.push_back(features::family_of(i % channels));
  };
  add_pieces(kCoarsePieces);
  families.insert(families.end(), kPlacements, Family::placement);
  if (with_depth) families.insert(families.end(), kMetricSizes + kCoarsePieces, Family::depth);
  if (detail == Detail::fine) {
    add_pieces(kSurroundings + kBands + kPatterns);
    if (with_depth) families.insert(families.end(), kSurroundings, Family::depth);
  }
  return families;
}

}  // namespace roomlab::detect
