#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace roomlab {

/// A failure that is not the fault of the user's files or options, such as a full disk.
class Error : public std::runtime_error {
 public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Something the user can mend. The message reads "file:line: cause", as far as those are known.
class InputError : public Error {
 public:
  using Error::Error;
};

}  // namespace roomlab
