#include "roomlab/core/model_file.hpp"

#include <fstream>
#include <iomanip>

#include "roomlab/core/error.hpp"
#include "roomlab/core/hash.hpp"
#include "roomlab/core/limits.hpp"
#include "roomlab/core/streams.hpp"

// A file is one line of text, "roomlab KIND VERSION HASH", and then the bytes that were hashed.

namespace roomlab {
namespace {

constexpr std::uintmax_t kLargestModel = 16384 * kMebibyte;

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
  std::ifstream file = open_file(path, kLargestModel);
  return read_header(file, path).kind;
}

void detail::write_model(const std::filesystem::path& path, std::string_view kind, int version,
                         const std::function<void(cereal::PortableBinaryOutputArchive&)>& write) {
  const auto header = [&](std::string_view hash) {
    return fmt::format("roomlab {} {} {}\n", kind, version, hash);
  };
  write_stream(path, [&](std::iostream& file) {
    const std::string blank = header(hash_bytes(""));
    file << blank;
    try {
      cereal::PortableBinaryOutputArchive archive(file);
      write(archive);
    } catch (const cereal::Exception&) {
      file.setstate(std::ios::badbit);  // It writes past the stream, straight to the buffer.
    }
    const std::string hash = hash_rest(file.seekg(std::ssize(blank)));
    file.seekp(0) << header(hash);
  });
}

void detail::read_model(const std::filesystem::path& path, std::string_view kind, int version,
                        const std::function<void(cereal::PortableBinaryInputArchive&)>& read) {
  std::ifstream file = open_file(path, kLargestModel);
  const ModelHeader header = read_header(file, path);
  if (header.kind != kind) throw InputError("{}: holds {}, not {}", path.string(), header.kind, kind);
  if (header.version != version) {
    throw InputError("{}: has format version {}, and this roomlab reads version {}", path.string(),
                     header.version, version);
  }
  const std::streampos body = file.tellg();
  if (hash_rest(file) != header.hash) {
    throw InputError("{}: is damaged or cut short: its checksum does not match", path.string());
  }
  try {
    cereal::PortableBinaryInputArchive archive(file.seekg(body));
    read(archive);
  } catch (const std::exception& error) {
    throw InputError("{}: is damaged: {}", path.string(), error.what());
  }
}

}  // namespace roomlab
