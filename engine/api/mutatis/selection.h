#pragma once

#include <cstdint>
#include <optional>

namespace mutatis {

/// Which of the jobs that pass the filters are wanted. The members apply in this order.
struct Selection {
  /// Half-open. What lies past the last job is ignored.
  struct Range {
    std::uint64_t begin = 0;
    std::uint64_t end = ~std::uint64_t{0};
  };
  /// Contiguous, and of sizes that differ by one at most.
  struct Shard {
    std::uint64_t number = 0;
    std::uint64_t of = 1;
  };

  /// The strength of a covering array.
  std::optional<unsigned> cover;
  /// The first jobs of the shuffle, so that a larger sample holds a smaller one.
  std::optional<std::uint64_t> sample;
  bool shuffle = false;
  std::uint64_t seed = 0;
  Range range;
  std::optional<Shard> shard;
  std::optional<std::uint64_t> index;
};

}  // namespace mutatis
