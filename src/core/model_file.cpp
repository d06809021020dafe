#include "roomlab/core/model_file.hpp"

#include <fstream>
#include <iomanip>
#include <sstream>

#include "roomlab/core/error.hpp"
#include "roomlab/core/files.hpp"
#include "roomlab/core/hash.hpp"

// A file is one line of text, "roomlab KIND VERSION HASH", and then the bytes that were hashed.

namespace roomlab {
namespace {

struct ModelHeader {
  std::string kind;
  int version = 0;
  std::string hash;
};

ModelHeader read_header(std::istream& file, const std::filesystem::path& path) {
  constexpr int kLongestWord = 64;
  std::string magic;
  ModelHeader header;
  file >> std::setw(kLongestWord) >> magic >> std::setw(kLongestWord) >> header.kind >> header.version >>
      std::setw(kLongestWord) >> header.hash;
  if (magic != "roomlab" || file.get() != '\n')
    throw InputError("{}: is not a roomlab model file", path.string());
  return header;
}

}  // namespace

std::string model_kind(const std::filesystem::path& path) {
  std::istringstream file(read_file(path));
  return read_header(file, path).kind;
}

void detail::write_model(const std::filesystem::path& path, std::string_view kind, int version,
                         const std::function<void(cereal::PortableBinaryOutputArchive&)>& write) {
  std::ostringstream body;
  cereal::PortableBinaryOutputArchive archive(body);
  write(archive);
  write_file(path, fmt::format("roomlab {} {} {}\n{}", kind, version, hash_bytes(body.view()), body.view()));
}

void detail::read_model(const std::filesystem::path& path, std::string_view kind, int version,
                        const std::function<void(cereal::PortableBinaryInputArchive&)>& read) {
  std::istringstream file(read_file(path));
  const ModelHeader header = read_header(file, path);
  if (header.kind != kind) throw InputError("{}: holds {}, not {}", path.string(), header.kind, kind);
  if (header.version != version) {
    throw InputError("{}: has format version {}, and this roomlab reads version {}", path.string(),
                     header.version, version);
  }
  if (hash_bytes(file.view().substr(file.tellg())) != header.hash) {
    throw InputError("{}: is damaged or cut short: its checksum does not match", path.string());
  }
  try {
    cereal::PortableBinaryInputArchive archive(file);
    read(archive);
  } catch (const std::exception& error) {
    throw InputError("{}: is damaged: {}", path.string(), error.what());
  }
}

}  // namespace roomlab
