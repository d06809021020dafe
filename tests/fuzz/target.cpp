// fuzzer --target=NAME [libFuzzer's flags] FOLDER|FILE. Without a target it lists them.

#include "fuzz/target.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <map>
#include <opencv2/core/utils/logger.hpp>

#include "roomlab/core/files.hpp"
#include "roomlab/core/parallel.hpp"

namespace roomlab::fuzz {
namespace {

std::map<std::string, const Target*>& targets() {
  static std::map<std::string, const Target*> all;
  return all;
}

const Target* chosen = nullptr;

void run_chosen(std::string_view input) {
  for (const auto& entry : std::filesystem::directory_iterator(folder().path()))
    std::filesystem::remove_all(entry);
  with_threads(1, [&] { chosen->run(input); });
}

/// A seed that is refused throws, as its mutations would reach nothing.
void sow(const std::filesystem::path& corpus) {
  for (int number = 0; const std::string& seed : chosen->seeds()) {
    run_chosen(seed);
    write_file(corpus / fmt::format("seed-{}", ++number), seed);
  }
}

}  // namespace

Target::Target(const std::string& name, std::function<Texts()> make_seeds,
               std::function<void(std::string_view)> body)
    : seeds(std::move(make_seeds)), run(std::move(body)) {
  targets()[name] = this;
}

const testing::Scratch& folder() {
  static const testing::Scratch scratch;
  return scratch;
}

void write_pieces(std::string_view input, const Texts& names) {
  for (const std::string& name : names) {
    const std::string_view piece = input.substr(0, input.find('\f'));
    if (!piece.empty()) folder().write(name, piece);
    input.remove_prefix(std::min(piece.size() + 1, input.size()));
  }
}

bool may_leave_folder(std::string_view text) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool follows_name = i > 0 && std::isalnum(static_cast<unsigned char>(text[i - 1])) != 0;
    if (text[i] == '\\' || (text[i] == '/' && !follows_name)) return true;
  }
  return text.find("..") != std::string_view::npos;
}

void allowing_refusal(const std::function<void()>& body) {
  try {
    body();
  } catch (const InputError&) {
    return;
  }
}

void expect(bool condition, std::string_view what) {
  if (!condition) throw Error("expected {}", what);
}

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  cv::setNumThreads(0);
  cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
  for (const auto& [name, target] : targets()) {
    if (*count > 2 && (*arguments)[1] == "--target=" + name) chosen = target;
  }
  if (chosen == nullptr) {
    for (const auto& entry : targets()) fmt::print("{}\n", entry.first);
    std::exit(*count > 1 ? 2 : 0);
  }
  if (const char* last = (*arguments)[*count - 1]; !std::filesystem::is_regular_file(last)) sow(last);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  try {
    run_chosen({bytes, size});
  } catch (const InputError& error) {
    const std::string_view message = error.what();
    expect(message.find(folder().path().native()) != std::string_view::npos,
           fmt::format("a file's name in: {}", message));
  }
  return 0;
}

}  // namespace roomlab::fuzz
