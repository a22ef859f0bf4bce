#include "engine/select/sieve.h"

#include <algorithm>
#include <utility>

// A chain of conditions, each on two or three axes, ties many axes into one cluster. Asking every condition
// at every position would take seconds. So a condition on few of the axes is asked once for each choice on
// its own, and where it fails, all the positions with that choice are struck out. Only the other conditions
// are asked position by position.

namespace mutatis {
namespace {

/// Counts the positions where `cluster` holds. Given `words`, it skips their clear bits, and clears those of
/// the positions that fail.
std::uint64_t ask_each_position(const Cluster& cluster, const Schema& schema, const Grid& grid,
                                const Pipeline& pipeline, std::uint64_t* words) {
  struct Batch {
    std::uint64_t begin;
    std::uint64_t count;
  };
  // A multiple of 64, so that no two batches share a word.
  constexpr std::uint64_t batch_size = 1 << 14;
  const auto work = [&](Batch& batch, unsigned) {
    Row row(schema, grid);
    row.seek(cluster.axes, batch.begin);
    const std::uint64_t end = std::min(batch.begin + batch_size, cluster.size);
    for (std::uint64_t i = batch.begin; i < end; ++i, row.advance(cluster.axes)) {
      if (words && (words[i / 64] >> i % 64 & 1) == 0) continue;
      const bool holds = cluster.holds(row);
      batch.count += holds;
      if (words) words[i / 64] ^= std::uint64_t{!holds} << i % 64;
    }
  };
  // Starting threads would take longer than a small cluster does.
  Batch only{};
  if (cluster.size <= batch_size) {
    work(only, 0);
    return only.count;
  }
  std::uint64_t next = 0;
  std::uint64_t total = 0;
  pipeline.run<Batch>(
      [&](Batch& batch) { return (batch = {std::exchange(next, next + batch_size)}).begin < cluster.size; },
      work, [&](const Batch& batch) { total += batch.count; });
  return total;
}

void clear_bits(std::vector<std::uint64_t>& words, std::uint64_t begin, std::uint64_t count) {
  while (count > 0) {
    const std::uint64_t here = std::min(count, 64 - begin % 64);
    words[begin / 64] &= ~(~std::uint64_t{0} >> (64 - here) << begin % 64);
    begin += here;
    count -= here;
  }
}

/// Clears, among the `count` bits from `begin` that `axes` span, those that agree with `row` on `fixed`.
void strike_out(std::vector<std::uint64_t>& words, std::uint64_t begin, std::uint64_t count, const Row& row,
                std::span<const std::size_t> axes, std::span<const std::size_t> fixed) {
  if (fixed.empty()) return clear_bits(words, begin, count);
  const std::uint64_t stride = count / row.grid()[axes[0]]->size();
  if (axes[0] == fixed[0]) {
    return strike_out(words, begin + row.digit(axes[0]) * stride, stride, row, axes.subspan(1),
                      fixed.subspan(1));
  }
  for (std::uint64_t offset = 0; offset < count; offset += stride)
    strike_out(words, begin + offset, stride, row, axes.subspan(1), fixed);
}

/// Strikes out the positions that fail `condition`. False if it has to be asked at each position instead.
bool strike_out_failures(std::vector<std::uint64_t>& words, const Cluster& cluster,
                         const Condition& condition, const Schema& schema, const Grid& grid) {
  // This runs on one thread, so it pays only where it asks far less often.
  constexpr std::uint64_t least_saving = 8;
  const Cluster alone = clusters_of({&condition, 1}, schema, grid)[0];
  if (alone.size > cluster.size / least_saving) return false;
  Row row(schema, grid);
  try {
    do {
      if (!condition.holds(row)) strike_out(words, 0, cluster.size, row, cluster.axes, alone.axes);
    } while (row.advance(alone.axes));
  } catch (const Error&) {
    // It counts only at a position that the other conditions keep.
    return false;
  }
  return true;
}

}  // namespace

Bitmap sieve(const Cluster& cluster, const Schema& schema, const Grid& grid, const Pipeline& pipeline) {
  std::vector<std::uint64_t> words;
  words.reserve(cluster.size / 64 + 2);  // with the spare word of a Bitmap
  words.resize(cluster.size / 64, ~std::uint64_t{0});
  words.push_back((std::uint64_t{1} << cluster.size % 64) - 1);
  Cluster rest{.axes = cluster.axes, .size = cluster.size};
  for (const Condition* condition : cluster.conditions) {
    if (!strike_out_failures(words, cluster, *condition, schema, grid)) rest.conditions.push_back(condition);
  }
  if (!rest.conditions.empty()) ask_each_position(rest, schema, grid, pipeline, words.data());
  return Bitmap(std::move(words));
}

std::uint64_t count_holding(const Cluster& cluster, const Schema& schema, const Grid& grid,
                            const Pipeline& pipeline) {
  return ask_each_position(cluster, schema, grid, pipeline, nullptr);
}

}  // namespace mutatis
