#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "engine/core/stats.h"

namespace mutatis {

/// The one flow graph: bounded, parallel, and ordered whatever the number of threads.
///
///     source (serial) -> limiter -> work (parallel) -> sequencer -> sink (serial)
///                           ^------------- slot returned ---------------'
class Pipeline {
 public:
  /// With 0 threads, one per core that the process may use.
  explicit Pipeline(unsigned threads = 0, Stats* stats = nullptr);

  unsigned threads() const { return threads_; }
  Stats* stats() const { return stats_; }

  /// Streams batches until `source(batch)` returns false. `work(batch, thread)` gets a number below
  /// threads(), to pick its scratch space with. `sink(batch)` sees the batches in the source's order.
  /// Batch objects are reused, so their buffers keep their capacity and `source` must reset them.
  /// If a stage throws, every earlier batch is still sunk, no later one is, and the exception is rethrown.
  template <class Batch>
  void run(const std::function<bool(Batch&)>& source, const std::function<void(Batch&, unsigned)>& work,
           const std::function<void(Batch&)>& sink) const {
    std::vector<Isolated<Batch>> slots(slot_count());
    run_slots([&](std::size_t slot) { return source(slots[slot].value); },
              [&](std::size_t slot, unsigned thread) { work(slots[slot].value, thread); },
              [&](std::size_t slot) { sink(slots[slot].value); });
  }

  /// Keeps a value that one thread writes off the cache lines of its neighbours.
  template <class T>
  struct alignas(128) Isolated {
    T value;
  };

 private:
  std::size_t slot_count() const;
  void run_slots(const std::function<bool(std::size_t)>& source,
                 const std::function<void(std::size_t, unsigned)>& work,
                 const std::function<void(std::size_t)>& sink) const;

  unsigned threads_;
  Stats* stats_;
};

}  // namespace mutatis
