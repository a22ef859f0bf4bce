#include <cmath>
#include <csignal>

#include "cli/job_summary.h"
#include "cli/sweep_options.h"
#include "cli/terminal.h"
#include "engine/core/limits.h"
#include "engine/core/text.h"
#include "io/jobs/runner.h"

namespace mutatis::cli {
namespace {

RunOptions run_options_from(const Arguments& arguments) {
  constexpr unsigned most_retries = 1000;
  RunOptions options{
      .slots = static_cast<unsigned>(arguments.number("jobs", 1, limits::slots).value_or(1)),
      .retries = static_cast<unsigned>(arguments.number("retries", 0, most_retries).value_or(0)),
      .force = arguments.has("force")};
  if (const auto text = arguments.value("timeout")) {
    const double seconds = parse_number<double>(*text).value_or(0);
    if (!std::isfinite(seconds) || seconds <= 0)
      fail({}, "--timeout needs a number of seconds above 0, not '{}'", *text);
    options.timeout.emplace(seconds);
  }
  return options;
}

int run_sweep_here(const Arguments& arguments) {
  RunOptions options = run_options_from(arguments);
  const LoadedSweep loaded(arguments);
  ProgressBar bar("jobs");
  options.on_progress = [&](std::uint64_t ended, std::uint64_t due) { bar.update(ended, due); };
  const RunReport report = run_jobs(loaded.jobs, options, warn);

  const std::uint64_t done_before = report.jobs[JobState::done] - report.done_here;
  say(fmt::format("{}{}{}{}", failure_lines(report.jobs), report.stop_signal != 0 ? "stopped: " : "",
                  counts_in_words(report.jobs),
                  done_before != 0 ? fmt::format(" ({} done already)", done_before) : ""));
  if (report.stop_signal != 0) {
    // Dying of the signal, unlike any exit status, also stops the script or loop that called us.
    std::signal(report.stop_signal, SIG_DFL);
    std::raise(report.stop_signal);
  }
  return report.jobs[JobState::failed] != 0 || report.stop_signal != 0 ? 1 : 0;
}

}  // namespace

Subcommand run_command() {
  return {
      .name = "run",
      .summary = "Run a sweep's unfinished jobs on this machine",
      .usage = {sweep_usage},
      .examples =
          {{"mutatis run lr=1e-3,1e-2 'seed=range(3)' -- python train.py",
            "Six jobs; again, only those that failed"},
           {"mutatis run sweep.yaml -j 8 --timeout 3600 --retries 1",
            "Eight at a time, an hour each at most"},
           {"mutatis run lr=1e-3,1e-2 -j 2 --command 'CUDA_VISIBLE_DEVICES=$MUTATIS_SLOT python train.py'",
            "A GPU for each job"}},
      .details =
          "Takes the sources and options of 'mutatis sweep', which shows what would run. Each job's folder "
          "gets job.json, stdout, stderr and its state. A job runs again only if it failed, or its command, "
          "environment or config changed. Jobs see MUTATIS_JOB_ID, MUTATIS_JOB_DIR and MUTATIS_SLOT.",
      .flags =
          with_sweep_flags({{"jobs", "N", "Jobs to run at once (default: 1)", 'j'},
                            {"timeout", "SECONDS", "Stop a job that takes longer, and count it as failed"},
                            {"retries", "N", "Try a failed job up to N more times"},
                            {"force", "", "Run the jobs that are done as well"}}),
      .run = run_sweep_here};
}

}  // namespace mutatis::cli
