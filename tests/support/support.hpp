#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace roomlab::testing {

/// A temporary folder, removed with all it holds.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }
  /// Writes a file under the folder, and returns its path.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

/// The folder that ROOMLAB_DATA names. Throws if it is not set.
std::filesystem::path data_folder();
/// The root of the checkout.
std::filesystem::path source_folder();
/// build/roomlab.
std::filesystem::path program();

struct Exit {
  int code = 0;  ///< 128 plus the signal, if one ended the process.
  std::string out;
  std::string err;
};

/// A running program, killed if nobody waits for it.
class Child {
 public:
  Child(const std::vector<std::string>& arguments, const std::filesystem::path& folder);
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  void send(int signal) const;
  Exit wait();

 private:
  Scratch streams_;
  int pid_ = 0;
};

/// Runs build/roomlab in a folder, to its end.
Exit run_roomlab(std::vector<std::string> arguments, const std::filesystem::path& folder);

}  // namespace roomlab::testing
