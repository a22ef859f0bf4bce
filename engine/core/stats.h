#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace mutatis {

/// Counts and times for `--stats`, in the order first seen. Any thread may add; add once a batch or a file.
class Stats {
 public:
  using Clock = std::chrono::steady_clock;

  /// Adds the time until its end to a stage. With no Stats it does not read the clock.
  class Timer {
   public:
    Timer(Stats* stats, std::string_view stage)
        : stats_(stats), stage_(stage), start_(stats ? Clock::now() : Clock::time_point()) {}
    Timer(const Timer&) = delete;
    Timer& operator=(const Timer&) = delete;
    ~Timer() {
      if (stats_) stats_->add_time(stage_, Clock::now() - start_);
    }

   private:
    Stats* stats_;
    std::string_view stage_;
    Clock::time_point start_;
  };

  void add_count(std::string_view name, std::uint64_t count);
  void add_time(std::string_view stage, Clock::duration time);

  /// A line for each count and stage, then the time since construction.
  std::string str() const;

 private:
  Clock::time_point start_ = Clock::now();
  mutable std::mutex mutex_;
  std::vector<std::pair<std::string, std::uint64_t>> counts_;
  std::vector<std::pair<std::string, Clock::duration>> times_;
};

}  // namespace mutatis
