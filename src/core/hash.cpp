#include "roomlab/core/hash.hpp"

#include <xxhash.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <memory>
#include <system_error>

#include "roomlab/core/error.hpp"
#include "roomlab/core/limits.hpp"
#include "roomlab/core/streams.hpp"

namespace roomlab {
namespace {

std::string hexadecimal(XXH128_hash_t hash) { return fmt::format("{:016x}{:016x}", hash.high64, hash.low64); }

}  // namespace

std::string hash_bytes(std::string_view bytes) {
  return hexadecimal(XXH3_128bits(bytes.data(), bytes.size()));
}

std::string hash_rest(std::istream& stream) {
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
  XXH3_128bits_reset(state.get());
  for (std::array<char, 1 << 16> piece; stream.read(piece.data(), piece.size()).gcount() > 0;) {
    XXH3_128bits_update(state.get(), piece.data(), stream.gcount());
  }
  if (stream.eof()) stream.clear();
  return hexadecimal(XXH3_128bits_digest(state.get()));
}

std::string hash_file(const std::filesystem::path& path) {
  std::ifstream file = open_file(path, kAnyFileSize);
  std::string hash = hash_rest(file);
  if (!file)
    throw InputError("{}: cannot be read: {}", path.string(), std::generic_category().message(errno));
  return hash;
}

}  // namespace roomlab
