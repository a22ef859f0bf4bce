#pragma once

#include <cstdint>
#include <string_view>

namespace mutatis {

/// A file may be hashed in pieces of this size, passing each result on as `so_far`.
inline constexpr std::size_t digest_piece = 1 << 20;

/// A hash of a file's content, which journals store. It notices accidents, not attacks.
std::uint64_t digest(std::string_view bytes, std::uint64_t so_far = 0);

}  // namespace mutatis
