#include "cli/job_summary.h"

#include "engine/core/text.h"

namespace mutatis::cli {

std::string counts_in_words(const JobTally& tally) {
  std::vector<std::string> parts;
  for (std::size_t state = 0; state < job_state_names.size(); ++state) {
    if (tally.counts[state] != 0)
      parts.push_back(fmt::format("{} {}", tally.counts[state], job_state_names[state]));
  }
  return parts.empty() ? "no jobs" : join(parts, ", ");
}

std::string failure_lines(const JobTally& tally) {
  std::string lines;
  for (const auto& [name, reason, log] : tally.failures) {
    // A log in the job's own folder, as it is by default, names the job already.
    lines += log.empty() ? fmt::format("failed ({}): {}\n", reason, name)
             : log.find(name) == std::string::npos
                 ? fmt::format("failed ({}): {}, see {}\n", reason, name, log)
                 : fmt::format("failed ({}): {}\n", reason, log);
  }
  if (const std::uint64_t more = tally[JobState::failed] - tally.failures.size()) {
    lines += fmt::format("and {} more; 'mutatis status --failed' prints the commands of all\n", more);
  }
  return lines;
}

}  // namespace mutatis::cli
