#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>

#include "io/jobs/survey.h"

namespace mutatis {

struct RunOptions {
  unsigned slots = 1;
  /// For each try.
  std::optional<std::chrono::duration<double>> timeout;
  unsigned retries = 0;
  /// Also run the jobs that are done, and replace other jobs' folders.
  bool force = false;
  /// Called now and then, with the jobs that have ended and those that were due.
  std::function<void(std::uint64_t, std::uint64_t)> on_progress;
};

struct RunReport {
  /// Every job of the sweep, as this run left it.
  JobTally jobs;
  /// Of the jobs that are done, those that this run did.
  std::uint64_t done_here = 0;
  /// The signal that stopped the run, or 0.
  int stop_signal = 0;
};

/// Runs the jobs that are due on this machine, in the current folder. Meanwhile it handles the signals that
/// RunSignals names, so a process has one run at a time.
RunReport run_jobs(const Jobs& jobs, const RunOptions& options, const Warn& warn);

}  // namespace mutatis
