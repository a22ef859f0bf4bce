#include "cli/job_summary.h"
#include "cli/sweep_options.h"
#include "cli/terminal.h"
#include "io/system/output.h"

namespace mutatis::cli {
namespace {

std::string counts_as_json(const JobTally& tally) {
  std::string json;
  for (std::size_t state = 0; state < job_state_names.size(); ++state) {
    json += fmt::format("{}\"{}\":{}", state == 0 ? '{' : ',', job_state_names[state], tally.counts[state]);
  }
  return json + "}\n";
}

std::string counts_as_table(const JobTally& tally) {
  const std::size_t width = std::to_string(std::ranges::max(tally.counts)).size();
  std::string table;
  for (std::size_t state = 0; state < job_state_names.size(); ++state) {
    table += fmt::format("{:<8} {:>{}}\n", job_state_names[state], tally.counts[state], width);
  }
  return tally.failures.empty() ? table : table + '\n' + failure_lines(tally);
}

int print_status(const Arguments& arguments) {
  arguments.allow_one_of({"json", "failed"});
  const LoadedSweep loaded(arguments);
  const bool lists_failed = arguments.has("failed");
  const auto is_listed = [&](const Standing& job) { return lists_failed && job.state == JobState::failed; };
  const Survey survey(loaded.jobs, Survey::UsedFolders::ignore, is_listed, warn);
  Output output(arguments.output());
  if (lists_failed) {
    survey.for_each_chosen([&](Job& job, std::uint32_t /*seen*/) {
      output.write(std::string(job.shell()) + '\n');
      return true;
    });
  } else {
    output.write(arguments.has("json") ? counts_as_json(survey.others()) : counts_as_table(survey.others()));
  }
  output.commit();
  return 0;
}

}  // namespace

Subcommand status_command() {
  return {
      .name = "status",
      .summary = "Count a sweep's done, failed, running, queued and pending jobs",
      .usage = {sweep_usage},
      .examples = {{"mutatis status sweep.yaml", "The counts, and why jobs failed"},
                   {"mutatis status sweep.yaml --where 'lr == 1e-2' --json",
                    "Part of the sweep, for a script"},
                   {"mutatis status sweep.yaml --failed", "The failed commands, to try by hand"}},
      .details =
          "Give it the sources, options and command that 'mutatis run' or 'mutatis submit' had, in the same "
          "folder. It changes nothing, and asks squeue only about jobs that went to Slurm and are not done.",
      .flags = with_sweep_flags({{"json", "", "Print the counts as one JSON object"},
                                 {"failed", "", "Print the command of each failed job"},
                                 output_flag}),
      .run = print_status};
}

}  // namespace mutatis::cli
