// Times interpret() from raw text to the finished answer, on one thread: parsing, the scene graph, every
// marginal and Eq. 1. Every scene has 35 objects, and every sentence two reference objects.

#include <fmt/format.h>

#include <algorithm>

#include "roomlab/grounding/generate.hpp"
#include "roomlab/grounding/train.hpp"
#include "support/stopwatch.hpp"

namespace {

using namespace roomlab::grounding;

/// The least of five runs, which leaves out the time taken by other processes.
double milliseconds(const Model& model, const Scene& scene, const std::string& text) {
  std::array<double, 5> seconds{};
  for (double& run : seconds) run = roomlab::testing::seconds_taken([&] { interpret(model, scene, text); });
  return 1000 * std::ranges::min(seconds);
}

}  // namespace

int main() {
  const Model model = train(generate({}, {1}), {}, {1});
  std::vector<double> times;
  double found = 0;
  double references = 0;
  for (const Dialogue& table : generate({.scenes = 1000, .objects = 35, .assemblies = 0}, {2}).dialogues) {
    const Utterance& utterance = table.utterances.front();
    if (utterance.landmarks.size() != 2) continue;
    const Interpretation result = interpret(model, table.scene, utterance.text);
    found += result.ranking.front() == utterance.target ? 1 : 0;
    references += static_cast<double>(result.match.references.size());
    times.push_back(milliseconds(model, table.scene, utterance.text));
  }
  std::ranges::sort(times);
  fmt::print("utterances {}\n", times.size());
  fmt::print("references_found {:.2f}\n", references / std::ssize(times));
  fmt::print("top1 {:.3f}\n", found / std::ssize(times));
  fmt::print("inference_ms {:.3f}\n", times[times.size() / 2]);
  fmt::print("inference_ms_worst {:.3f}\n", times.back());
}
