#include "engine/rewrite/digest.h"

#include <xxhash.h>

namespace mutatis {

std::uint64_t digest(std::string_view bytes, std::uint64_t so_far) {
  for (std::size_t at = 0; at < bytes.size(); at += digest_piece) {
    const std::string_view piece = bytes.substr(at, digest_piece);
    so_far = XXH3_64bits_withSeed(piece.data(), piece.size(), so_far);
  }
  return so_far;
}

}  // namespace mutatis
