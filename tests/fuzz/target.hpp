#pragma once

// A fuzz target takes any bytes. It may return, or throw an InputError that names a file in folder().
// All else is a fault: another exception, a sanitizer's report, a hang or a giant allocation.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "roomlab/core/error.hpp"
#include "support/support.hpp"

namespace roomlab::fuzz {

using Texts = std::vector<std::string>;

/// Registers itself. `seeds` gives the inputs that mutation starts from, and `run` must accept them.
struct Target {
  Target(const std::string& name, std::function<Texts()> make_seeds,
         std::function<void(std::string_view)> body);

  std::function<Texts()> seeds;
  std::function<void(std::string_view input)> run;
};

/// Empty at the start of each run.
const testing::Scratch& folder();

/// Writes the pieces of the input, which form feeds part, to the files of these names.
void write_pieces(std::string_view input, const Texts& names);

/// Whether a path in the text could lead out of the folder, to files that are none of the fuzzer's business.
bool may_leave_folder(std::string_view text);

/// For input that is in no file, so that a refusal has none to name.
void allowing_refusal(const std::function<void()>& body);

/// Ends the run as a fault unless the condition holds.
void expect(bool condition, std::string_view what);

}  // namespace roomlab::fuzz
