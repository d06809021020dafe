#pragma once

#include <optional>
#include <string>
#include <vector>

namespace roomlab::harvest {

struct Photo {
  std::string id{};
  std::string owner{};   ///< The account that uploaded it.
  std::string author{};  ///< Whom to credit.
  std::string licence{};
  std::string address{};  ///< Its page.
  std::string picture{};  ///< Its file, about 500 pixels wide. It may be empty.
  std::vector<std::string> tags{};
};

struct Page {
  std::vector<Photo> photos{};
  std::optional<std::string> next{};  ///< The cursor of the next page, unless this is the last.
};

}  // namespace roomlab::harvest
