#pragma once

#include <cstdint>
#include <random>

namespace mutatis::cover {

/// The same draws on every machine: the standard fixes its engines, but not its distributions.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  std::uint32_t below(std::uint64_t count) {
    return static_cast<std::uint32_t>((engine_() >> 32) * count >> 32);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace mutatis::cover
