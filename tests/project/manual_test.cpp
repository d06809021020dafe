#include <doctest/doctest.h>

#include <regex>
#include <set>

#include "roomlab/core/files.hpp"
#include "support/support.hpp"

namespace roomlab::testing {
namespace {

std::vector<std::filesystem::path> manual_pages() {
  std::vector<std::filesystem::path> pages{source_folder() / "README.md"};
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(source_folder() / "docs")) {
    if (file.extension() == ".md") pages.push_back(file);
  }
  return pages;
}

/// The first group of each match.
std::vector<std::string> matches_in(const std::filesystem::path& page, const char* expression) {
  const std::string text = "\n" + read_file(page);
  const std::regex pattern(expression);
  return {std::sregex_token_iterator(text.begin(), text.end(), pattern, 1), std::sregex_token_iterator()};
}

/// The headings as links name them: in lower case, without punctuation, and with hyphens for spaces.
std::set<std::string> anchors_of(const std::filesystem::path& page) {
  std::set<std::string> anchors;
  for (const std::string& heading : matches_in(page, R"(\n#+ (.*))")) {
    std::string anchor;
    for (const unsigned char letter : heading) {
      if (letter == ' ' || letter == '-') anchor += '-';
      if (std::isalnum(letter) != 0 || letter == '_') anchor += static_cast<char>(std::tolower(letter));
    }
    anchors.insert(anchor);
  }
  return anchors;
}

TEST_CASE("the manual's links lead to files and headings that exist") {
  int links = 0;
  for (const std::filesystem::path& page : manual_pages()) {
    for (const std::string& link : matches_in(page, R"(\]\(([^): ]+)\))")) {
      INFO(page.string(), ": ", link);
      ++links;
      const std::size_t mark = link.find('#');
      const std::filesystem::path target = mark == 0 ? page : page.parent_path() / link.substr(0, mark);
      CHECK(std::filesystem::exists(target));
      if (mark != std::string::npos) CHECK(anchors_of(target).contains(link.substr(mark + 1)));
    }
  }
  CHECK(links > 0);
}

TEST_CASE("the experiments and sources that the manual names exist") {
  // A capital letter, as in src/NAME, marks a placeholder.
  constexpr auto kPath =
      R"([\s`]((?:experiments/(?:real|simulated|ablations|quickstart)|(?:src|include|tests|scripts|cmake|docs)/))"
      R"([a-z0-9_./-]*[a-z0-9/])[.,;:]?[\s`])";
  int paths = 0;
  for (const std::filesystem::path& page : manual_pages()) {
    for (const std::string& path : matches_in(page, kPath)) {
      INFO(page.string(), ": ", path);
      ++paths;
      CHECK(std::filesystem::exists(source_folder() / path));
    }
  }
  CHECK(paths > 0);
}

}  // namespace
}  // namespace roomlab::testing
