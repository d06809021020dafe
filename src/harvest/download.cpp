#include "harvest/download.hpp"

#include <openssl/evp.h>

#include <fmt/ranges.h>

#include <fstream>
#include <tuple>

#include "harvest/http.hpp"
#include "roomlab/core/hash.hpp"
#include "roomlab/core/labels.hpp"

namespace roomlab::harvest {
namespace {

namespace fs = std::filesystem;

std::string digest_of(const fs::path& path, const EVP_MD* kind) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> state(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  EVP_DigestInit(state.get(), kind);
  std::ifstream file(path, std::ios::binary);
  std::vector<char> piece(1 << 20);
  while (file.read(piece.data(), std::ssize(piece)).gcount() > 0)
    EVP_DigestUpdate(state.get(), piece.data(), file.gcount());
  if (!file.eof())
    throw InputError("{}: cannot be read: {}", path.string(), std::generic_category().message(errno));
  std::vector<unsigned char> digest(EVP_MD_size(kind));
  EVP_DigestFinal(state.get(), digest.data(), nullptr);
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

/// Appends to a part until the file is whole or the connection fails. Says whether it is whole.
bool extend_part(Connection& connection, const std::string& url, const fs::path& part,
                 const FetchOptions& options) {
  std::ofstream file(part, std::ios::binary | std::ios::app);
  const auto offset = static_cast<std::int64_t>(fs::file_size(part));
  const auto room = static_cast<std::int64_t>(fs::space(part).available);
  std::int64_t size = offset;
  try {
    connection.stream(url, offset, [&](std::string_view piece, std::int64_t announced) {
      if (announced > room)
        throw Error("{}: needs {} MB, and the disk has {}", url, announced >> 20, room >> 20);
      if (!(file << piece).flush()) {
        throw Error("{}: cannot be written: {}", part.string(), std::generic_category().message(errno));
      }
      size += std::ssize(piece);
      if (options.report)
        options.report(
            "Downloading " + url,
            announced > 0 ? static_cast<double>(size) / static_cast<double>(offset + announced) : 0);
    });
    return true;
  } catch (const Transient&) {
    if (size > offset) return false;  // A connection that brought something does not use up a retry.
    throw;
  }
}

void download_from(const std::string& url, const fs::path& part, const FetchOptions& options) {
  Connection connection(options.network, "");
  for (int restarts = 0;;) {
    try {
      bool is_whole = false;
      with_retries(options.network, [&] { is_whole = extend_part(connection, url, part, options); });
      if (is_whole) return;
    } catch (const Refused& refusal) {
      if (refusal.status != Connection::kBadRange || restarts++ > options.network.retries) throw;
      fs::remove(part);
    }
  }
}

}  // namespace

std::string file_name_of(const std::string& url) {
  return fs::path(url.substr(0, url.find_first_of("?#"))).filename();
}

void verify(const fs::path& file, const corpus::Download& download) {
  for (const auto& [name, kind, wanted] :
       {std::tuple{"SHA-256", EVP_sha256(), download.sha256}, {"MD5", EVP_md5(), download.md5}}) {
    if (wanted.empty()) continue;
    const std::string actual = digest_of(file, kind);
    if (actual != label_key(wanted))
      throw InputError("its {} is {}, but the manifest says {}", name, actual, wanted);
  }
}

void download_file(const corpus::Download& download, const fs::path& file, const FetchOptions& options) {
  if (fs::exists(file)) return;
  std::string failures;
  for (const std::string& url : download.urls) {
    // Each mirror has its own part, so that no file is pieced together from two.
    const fs::path part = file.parent_path() / (hash_bytes(url) + ".part");
    const auto note = [&](const Error& failure) {
      failures += fmt::format("\n  {}: {}", url, failure.what());
    };
    try {
      download_from(url, part, options);
      verify(part, download);
      fs::rename(part, file);
      return;
    } catch (const InputError& wrong_file) {
      note(wrong_file);
      fs::remove(part);
    } catch (const Transient& failure) {
      note(failure);
    } catch (const Refused& refusal) {
      note(refusal);
    }
  }
  throw Error("no address gives the file; run this again to resume, or pass your own copy with --from{}",
              failures);
}

}  // namespace roomlab::harvest
