#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

namespace mutatis {

/// A value index for each factor.
using CoverRow = std::vector<std::uint32_t>;

struct CoverConstraint {
  std::vector<std::size_t> factors;
  /// Reads only `factors` of the row, and gives the same answer each time.
  std::function<bool(const CoverRow&)> holds;
};

/// Few rows, sorted and distinct, that satisfy every constraint and together hold each combination of
/// `strength` values that any valid row can hold. Work is bounded by counts and never by the clock, so a
/// seed gives the same rows on every machine. Throws Error past the `cover_` limits of limits.h, and for
/// constraints that tie so many factors together that what they allow cannot be searched.
std::vector<CoverRow> covering_array(const std::vector<std::uint32_t>& sizes, unsigned strength,
                                     const std::vector<CoverConstraint>& constraints, std::uint64_t seed);

}  // namespace mutatis
