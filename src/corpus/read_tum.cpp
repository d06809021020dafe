// Recordings in the layout of the TUM RGB-D benchmark.

#include <algorithm>
#include <map>
#include <opencv2/core/quaternion.hpp>
#include <set>
#include <span>
#include <tuple>

#include "corpus/readers.hpp"
#include "roomlab/corpus/text.hpp"

namespace roomlab::corpus {
namespace {

struct Stamped {
  double time = 0;
  std::string rest;  ///< What follows the time on its line.
  std::string where;
};

/// The lines of a list, in order of time. A list that is not there is empty.
std::vector<Stamped> read_stamped(const std::filesystem::path& file) {
  std::vector<Stamped> items;
  if (!std::filesystem::exists(file)) return items;
  read_lines(file, [&](std::string_view line, std::size_t number) {
    line = trimmed(line);
    if (line.empty() || line.starts_with('#')) return;
    std::string where = fmt::format("{}:{}", file.string(), number);
    const std::size_t gap = line.find_first_of(" \t");
    if (gap == std::string::npos)
      throw InputError("{}: needs a time, a space, and then a file or pose", where);
    const double time = finite_number(line.substr(0, gap), where);
    items.push_back({time, std::string(trimmed(line.substr(gap))), std::move(where)});
  });
  std::ranges::stable_sort(items, {}, &Stamped::time);
  return items;
}

/// The items within `gap` seconds of a time.
std::span<const Stamped> around(const std::vector<Stamped>& items, double time, double gap) {
  return {std::ranges::lower_bound(items, time - gap, {}, &Stamped::time),
          std::ranges::upper_bound(items, time + gap, {}, &Stamped::time)};
}

/// For each colour picture, its depth picture or null. The closest pairs choose first.
std::vector<const Stamped*> pair_by_time(const std::vector<Stamped>& colour,
                                         const std::vector<Stamped>& depth, double max_gap) {
  constexpr std::size_t kMostPartners = 1000;
  std::vector<std::tuple<double, std::size_t, const Stamped*>> candidates;
  for (std::size_t i = 0; i < colour.size(); ++i) {
    const std::span<const Stamped> near = around(depth, colour[i].time, max_gap);
    if (near.size() > kMostPartners) {
      throw InputError("{}: over {} depth pictures are within {} s of it; times must be in seconds",
                       colour[i].where, kMostPartners, max_gap);
    }
    for (const Stamped& other : near)
      candidates.emplace_back(std::abs(other.time - colour[i].time), i, &other);
  }
  std::ranges::sort(candidates);
  std::vector<const Stamped*> partners(colour.size());
  std::set<const Stamped*> taken;
  for (const auto& [gap, i, other] : candidates) {
    if (partners[i] == nullptr && taken.insert(other).second) partners[i] = other;
  }
  return partners;
}

std::optional<Pose> pose_at(const std::vector<Stamped>& poses, double time) {
  constexpr double kLargestGap = 0.1;
  const std::span<const Stamped> near = around(poses, time, kLargestGap);
  if (near.empty()) return std::nullopt;
  const Stamped& line =
      *std::ranges::min_element(near, {}, [&](const Stamped& pose) { return std::abs(pose.time - time); });
  std::vector<double> values;
  for (const std::string_view word : split_words(line.rest))
    values.push_back(finite_number(word, line.where));
  if (values.size() != 7) throw InputError("{}: a pose is: time tx ty tz qx qy qz qw", line.where);
  const cv::Quatd rotation(values[6], values[3], values[4], values[5]);
  if (std::abs(rotation.norm() - 1) > 0.1)
    throw InputError("{}: qx qy qz qw is not a unit quaternion", line.where);
  return Pose{rotation.toRotMat3x3(), cv::Vec3d(values.data())};
}

/// The rotation that takes a recording's world to ours, whose z axis points up.
cv::Matx33f upright_from_world(Manifest::Up up) {
  using enum Manifest::Up;
  static const std::map<Manifest::Up, cv::Matx33f> kRotations{
      {x, {0, 0, -1, 0, 1, 0, 1, 0, 0}}, {minus_x, {0, 0, 1, 0, 1, 0, -1, 0, 0}},
      {y, {1, 0, 0, 0, 0, -1, 0, 1, 0}}, {minus_y, {1, 0, 0, 0, 0, 1, 0, -1, 0}},
      {z, {1, 0, 0, 0, 1, 0, 0, 0, 1}},  {minus_z, {1, 0, 0, 0, -1, 0, 0, 0, -1}}};
  return kRotations.at(up);
}

/// Labels the frames from `start` to `end`. A frame at a time that two stretches share joins the later.
void label_stretches(std::vector<Entry>& frames, const std::filesystem::path& file,
                     const std::string& recording) {
  struct Stretch {
    double end;
    CsvRow row;
  };
  std::multimap<double, Stretch> stretches;
  read_csv(file, {"start", "end", "scene"}, [&](const CsvRow& row) {
    if (row.number("end") < row.number("start")) throw InputError("{}: ends before it starts", row.where());
    stretches.emplace(row.number("start"), Stretch{row.number("end"), row});
  });
  const Stretch* previous = nullptr;
  bool labelled = false;
  for (const auto& [start, stretch] : stretches) {
    const CsvRow& row = stretch.row;
    if (previous && start < previous->end)
      throw InputError("{}: overlaps line {}", row.where(), previous->row.line);
    previous = &stretch;
    for (Entry& frame : frames) {
      if (*frame.time < start || *frame.time > stretch.end) continue;
      frame.scene = row.text("scene");
      frame.room = row["room"].empty() ? fmt::format("{}/{}", recording, frame.scene) : row.text("room");
      frame.side = side_of_row(row);
      labelled = true;
    }
  }
  if (!labelled && !frames.empty()) {
    throw InputError("{}: covers none of the recording, whose times run from {} to {}", file.string(),
                     *frames.front().time, *frames.back().time);
  }
}

}  // namespace

Listing list_sequence(const std::filesystem::path& folder, double max_gap) {
  const std::vector<Stamped> colour = read_stamped(folder / "rgb.txt");
  const std::vector<Stamped> depth = read_stamped(folder / "depth.txt");
  const std::vector<Stamped> poses = read_stamped(folder / "groundtruth.txt");
  if (colour.empty() && depth.empty()) {
    throw InputError("{}: has no rgb.txt or depth.txt that lists a time and a file on each line",
                     folder.string());
  }
  Listing listing;
  const auto add = [&](double time, std::string_view picture, std::string_view range) {
    listing.entries.push_back({.colour = path_from(folder, picture),
                               .depth = path_from(folder, range),
                               .time = time,
                               .pose = pose_at(poses, time)});
  };
  const auto skip = [&](const Stamped& item, const char* other) {
    listing.skipped.push_back(
        {path_from(folder, item.rest),
         fmt::format("no {} picture within {} s is left to pair it with", other, max_gap)});
  };
  const std::vector<const Stamped*> partners = pair_by_time(colour, depth, max_gap);
  const std::set<const Stamped*> paired(partners.begin(), partners.end());
  for (std::size_t i = 0; i < colour.size(); ++i) {
    if (partners[i] || depth.empty()) {
      add(colour[i].time, colour[i].rest, partners[i] ? partners[i]->rest : "");
    } else {
      skip(colour[i], "depth");
    }
  }
  for (const Stamped& item : depth) {
    if (colour.empty()) {
      add(item.time, "", item.rest);
    } else if (!paired.contains(&item)) {
      skip(item, "colour");
    }
  }
  return listing;
}

Listing list_tum(const Manifest& manifest) {
  Listing listing = list_sequence(manifest.root, manifest.max_time_gap);
  const cv::Matx33f upright = upright_from_world(manifest.world_up);
  if (!manifest.room_labels.empty()) label_stretches(listing.entries, manifest.room_labels, manifest.name);
  for (Entry& entry : listing.entries) {
    if (entry.room.empty()) entry.room = manifest.name.empty() ? "recording" : manifest.name;
    if (entry.pose) entry.pose = {upright * entry.pose->world_from_camera, upright * entry.pose->position};
  }
  return listing;
}

}  // namespace roomlab::corpus
