#include "io/jobs/survey.h"

#include <memory_resource>
#include <unordered_map>

#include <unistd.h>

#include "engine/core/limits.h"
#include "engine/core/text.h"
#include "io/jobs/state/job_contents.h"

namespace mutatis {
namespace {

constexpr std::uint32_t not_chosen = -1;

void check_tracked_count(std::uint64_t count) {
  if (count <= limits::tracked_jobs) return;
  fail({},
       "run, submit and status take at most {} jobs at a time; choose some with --shard, --range or --sample",
       limits::tracked_jobs);
}

}  // namespace

void JobTally::add(const std::string& name, const Standing& standing) {
  ++(*this)[standing.state];
  if (standing.state == JobState::failed && failures.size() < failures_kept) {
    failures.push_back({name, standing.reason, access(standing.log.c_str(), F_OK) == 0 ? standing.log : ""});
  }
}

struct Survey::Finding {
  std::uint64_t folder;
  JobKey key;
  Standing standing;
  /// Only of a failed job.
  std::string name;

  bool is_active_as_it_was() const {
    return standing.is_active() && standing.holder && standing.holder->id == key.id && standing.holder != key;
  }
};

Survey::Survey(const Jobs& jobs, UsedFolders used_folders, const Choice& choose, const Warn& warn)
    : jobs_(jobs) {
  if (!jobs.sweep().spec().command && !jobs.sweep().launches()) {
    fail({}, "the jobs have no command: give one after --, with --command, or in the sweep file");
  }
  check_tracked_count(jobs.known_count().value_or(0));
  const Stats::Timer timer(jobs.pipeline().stats(), "survey");
  Inspector inspector;
  std::pmr::monotonic_buffer_resource arena;
  std::pmr::unordered_map<std::uint64_t, std::pair<JobKey, std::uint64_t>> first_in_folder(
      jobs.known_count().value_or(0), &arena);
  std::uint64_t presumed = 0;
  std::uint64_t outdated = 0;
  const auto inspect = [&](std::vector<Finding>& batch, Job& job) {
    const std::string dir(job.dir());
    Finding& finding = batch.emplace_back(Finding{folder_hash(dir), key_of(job)});
    finding.standing = inspector.inspect(dir, finding.key);
    if (finding.standing.state == JobState::failed) finding.name = job.name();
  };
  jobs.stream<std::vector<Finding>>(inspect, [&](std::vector<Finding>& batch) {
    for (Finding& finding : batch) {
      const std::uint64_t position = seen_.size();
      check_tracked_count(position + 1);
      seen_.push_back(not_chosen);
      const auto [key, first] =
          first_in_folder.try_emplace(finding.folder, finding.key, position).first->second;
      if (key != finding.key) {
        fail({},
             "two different jobs have the same folder '{}'; put {{job.id}} in the folder's name\n  {}\n  {}",
             text_at(position, &Job::dir), text_at(first, &Job::shell), text_at(position, &Job::shell));
      }
      if (first != position) continue;
      presumed += finding.standing.is_presumed ? 1 : 0;
      outdated += finding.is_active_as_it_was() ? 1 : 0;
      add(finding, used_folders, choose);
    }
  });
  if (presumed != 0) {
    warn(fmt::format("cannot tell whether Slurm still has {} queued: {}", counted(presumed, "job"),
                     inspector.slurm_trouble()));
  }
  if (outdated != 0) {
    warn(
        fmt::format("{} queued or running with another command, environment or config; the new one can start "
                    "once that has ended or is cancelled",
                    counted(outdated, "job")));
  }
  if (seen_.empty()) warn("no job is left after the filters and the selection");
}

void Survey::add(Finding& finding, UsedFolders used_folders, const Choice& choose) {
  const std::uint64_t position = seen_.size() - 1;
  Standing& standing = finding.standing;
  if (standing.holder && standing.holder->id != finding.key.id) {
    const bool is_active = standing.is_active();
    if (used_folders == UsedFolders::refuse || (used_folders == UsedFolders::replace && is_active)) {
      fail(Location(text_at(position, &Job::dir)),
           "a different job, {:016x}, {} the same folder; put {{job.id}} in its name{}", standing.holder->id,
           is_active ? "is using" : "has used",
           is_active ? "" : ", or give --force to replace that job's results");
    }
    standing = {.seen = standing.seen};
  }
  if (!standing.array.empty()) active_arrays_.insert(standing.array);
  if (!choose(standing)) return others_.add(finding.name, standing);
  seen_.back() = standing.seen;
  ++chosen_count_;
}

Survey Survey::of_due_jobs(const Jobs& jobs, bool force, bool takes_presumed, const Warn& warn) {
  const auto is_due = [&](const Standing& job) {
    return job.state == JobState::failed || job.state == JobState::pending ||
           (force && job.state == JobState::done) || (takes_presumed && job.is_presumed);
  };
  return {jobs, force ? UsedFolders::replace : UsedFolders::refuse, is_due, warn};
}

void Survey::for_each_chosen(const Visit& visit) const {
  if (chosen_count_ == 0) return;
  auto next = seen_.begin();
  jobs_.each([&](Job& job) {
    const std::uint32_t seen = *next++;
    return seen == not_chosen || visit(job, seen);
  });
}

std::string Survey::text_at(std::uint64_t position, std::string_view (Job::*text)()) const {
  std::string found;
  jobs_.each([&](Job& job) {
    if (position == 0) found = (job.*text)();
    return position-- != 0;
  });
  return found;
}

}  // namespace mutatis
