#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "engine/sweep/jobs.h"
#include "io/jobs/inspector.h"

namespace mutatis {

struct JobFailure {
  std::string name;
  std::string reason;
  /// Empty if there is none.
  std::string log;
};

/// How many jobs are in each state, and the first few failures.
struct JobTally {
  static constexpr std::size_t failures_kept = 20;

  std::array<std::uint64_t, job_state_names.size()> counts{};
  std::vector<JobFailure> failures;

  std::uint64_t& operator[](JobState state) { return counts[static_cast<std::size_t>(state)]; }
  std::uint64_t operator[](JobState state) const { return counts[static_cast<std::size_t>(state)]; }
  void add(const std::string& name, const Standing& standing);
};

/// One look at every job of a sweep, before anything starts. It writes nothing.
class Survey {
 public:
  /// What to do about a folder that another job, with another id, has used.
  enum class UsedFolders : std::uint8_t { ignore, refuse, replace };
  using Choice = std::function<bool(const Standing&)>;
  /// Gets a job and its Standing::seen. False ends the stream.
  using Visit = std::function<bool(Job&, std::uint32_t seen)>;

  /// Throws if two different jobs have one folder. A job that the sweep repeats counts once.
  Survey(const Jobs& jobs, UsedFolders used_folders, const Choice& choose, const Warn& warn);

  /// Chooses what `run` and `submit` start: the failed and pending jobs, and with `force` the done ones.
  static Survey of_due_jobs(const Jobs& jobs, bool force, bool takes_presumed, const Warn& warn);

  std::uint64_t chosen_count() const { return chosen_count_; }
  void for_each_chosen(const Visit& visit) const;
  /// The jobs that were not chosen.
  const JobTally& others() const { return others_; }
  /// The arrays that have any of the jobs queued or running.
  const std::set<std::string>& active_arrays() const { return active_arrays_; }

 private:
  struct Finding;

  void add(Finding& finding, UsedFolders used_folders, const Choice& choose);
  /// Streams the sweep up to that position, so it is for errors.
  std::string text_at(std::uint64_t position, std::string_view (Job::*text)()) const;

  const Jobs& jobs_;
  /// By position: `seen` for a chosen job, and else `not_chosen`.
  std::vector<std::uint32_t> seen_;
  std::uint64_t chosen_count_ = 0;
  JobTally others_;
  std::set<std::string> active_arrays_;
};

}  // namespace mutatis
