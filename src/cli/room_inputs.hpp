#pragma once

// The frames that `roomlab predict` is asked about, and the sensor that took them.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "roomlab/corpus/listing.hpp"
#include "roomlab/corpus/sensor.hpp"

namespace roomlab::cli {

/// What one operand holds.
struct RoomInput {
  corpus::Listing listing{};
  bool is_sequence = false;
};

class RoomInputs {
 public:
  void describe(Command::Flags flags);
  /// Call it once the flags are set. Throws InputError if they do not fit together.
  void settle(std::size_t operands);

  /// A picture, a depth file, a folder of them or a TUM sequence.
  RoomInput list(const std::filesystem::path& operand) const;
  Frame load(const corpus::Entry& entry) const;

 private:
  std::string depth_;
  std::string manifest_;
  std::string camera_;
  std::optional<float> depth_scale_;
  bool radial_ = false;
  corpus::Sensor sensor_;
  double max_time_gap_ = 0.02;
};

}  // namespace roomlab::cli
