// Frames a second from the simulator, from a seed to a labelled frame: furnishing the room, finding
// the boxes, shading and sensor noise are all included, and no two frames share a room.

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "roomlab/core/parallel.hpp"
#include "roomlab/simulate/simulate.hpp"
#include "support/stopwatch.hpp"

namespace {

using namespace roomlab;
using namespace roomlab::simulate;

/// The median of three runs over every type of room.
double frames_per_second(Sensor sensor, int threads) {
  std::vector<double> rates;
  with_threads(threads, [&] {
    for (std::uint64_t run = 0; run < 3; ++run) {
      std::size_t frames = 0;
      const double seconds = testing::seconds_taken([&] {
        for (const Building building : {Building::office, Building::home}) {
          const ViewOptions options{.rooms = {{building}, 25, 0}, .frames = 1, .sensor = {.kind = sensor}};
          const Dataset dataset = simulate_views(options, {run}).dataset;
          parallel_for(dataset.size(), [&dataset](std::size_t i) { dataset.load(i); });
          frames += dataset.size();
        }
      });
      rates.push_back(frames / seconds);
    }
  });
  std::ranges::sort(rates);
  return rates[1];
}

}  // namespace

int main() {
  cv::setNumThreads(0);
  fmt::print("rgbd_fps {:.0f}\n", frames_per_second(Sensor::rgbd, 2));
  fmt::print("rgbd_fps_one_thread {:.0f}\n", frames_per_second(Sensor::rgbd, 1));
  fmt::print("time_of_flight_fps {:.0f}\n", frames_per_second(Sensor::time_of_flight, 2));
}
