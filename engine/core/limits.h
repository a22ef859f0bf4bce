#pragma once

#include <cstdint>

/// The stated limits. Input past one is refused at once.
namespace mutatis::limits {

constexpr std::uint64_t file_bytes = std::uint64_t{2} << 30;
constexpr unsigned nesting = 256;
constexpr std::uint64_t yaml_nodes = 10'000'000;
constexpr std::uint64_t jobs = std::uint64_t{1} << 63;
/// The combinations that a filter is evaluated on to count the jobs. That many take minutes.
constexpr std::uint64_t counted_combinations = 10'000'000'000;
/// The jobs that run, submit and status follow at a time.
constexpr std::uint64_t tracked_jobs = 10'000'000;
constexpr unsigned threads = 1024;
constexpr std::uint64_t variants = 10'000;
constexpr unsigned slots = 4096;
/// For a covering array: the combinations to cover, and its least number of rows times its groups of factors.
constexpr std::uint64_t cover_combinations = 10'000'000;
constexpr std::uint64_t cover_table = 200'000'000;

}  // namespace mutatis::limits
