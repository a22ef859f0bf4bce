#include "io/jobs/slurm/slurm.h"

#include <algorithm>
#include <array>

#include <unistd.h>

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "io/system/process.h"

namespace mutatis {
namespace {

/// No task number reaches this, the highest MaxArraySize that Slurm allows.
constexpr std::uint64_t largest_array = 4'000'001;

ProgramOutput ask_slurm(std::vector<std::string> argv, std::vector<std::string> environment = {}) {
  ProgramOutput reply = capture(std::move(argv), std::move(environment));
  if (!reply.succeeded()) throw Error(reply.errors);
  return reply;
}

TaskState task_state_named(std::string_view name) {
  // From JOB STATE CODES in squeue(1). Any other state may have living processes.
  constexpr std::array ended = {"BOOT_FAIL", "CANCELLED",     "COMPLETED", "DEADLINE", "FAILED",
                                "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "REVOKED",  "TIMEOUT"};
  constexpr std::array waiting = {"PENDING",      "REQUEUED",      "REQUEUE_FED",
                                  "REQUEUE_HOLD", "RESV_DEL_HOLD", "SPECIAL_EXIT"};
  if (std::ranges::count(ended, name) != 0) return TaskState::gone;
  return std::ranges::count(waiting, name) != 0 ? TaskState::waiting : TaskState::started;
}

/// From `3`, or `0-8:2,11%4`. None from the `N/A` of a job that is no array.
std::vector<std::uint64_t> task_numbers(std::string_view text) {
  std::vector<std::uint64_t> numbers;
  for (const std::string_view piece : split(text.substr(0, text.find('%')), ',')) {
    const std::vector<std::string_view> range_and_step = split(piece, ':');
    const std::vector<std::string_view> ends = split(range_and_step[0], '-');
    const auto first = parse_number<std::uint64_t>(ends.front());
    const auto last = parse_number<std::uint64_t>(ends.back());
    const auto step = parse_number<std::uint32_t>(range_and_step.size() > 1 ? range_and_step[1] : "1");
    if (!first || !last || !step || *step == 0 || *last >= largest_array) continue;
    for (std::uint64_t number = *first; number <= *last; number += *step) numbers.push_back(number);
  }
  return numbers;
}

}  // namespace

SlurmConfig SlurmConfig::ask() { return parse(ask_slurm({"scontrol", "show", "config"}).output); }

SlurmConfig SlurmConfig::parse(std::string_view text) {
  std::map<std::string, std::string_view> settings;
  const auto add = [&](std::string_view setting) {
    const std::size_t equals = setting.find('=');
    settings.emplace(to_lower(trim(setting.substr(0, equals))), trim(setting.substr(equals + 1)));
  };
  std::ranges::for_each(split(text, '\n'), add);
  std::ranges::for_each(split(settings["schedulerparameters"], ','), add);
  const auto number = [&](const char* name, std::uint64_t otherwise) {
    return parse_number<std::uint64_t>(settings[name]).value_or(otherwise);
  };
  SlurmConfig config{std::string(settings["clustername"])};
  config.array_tasks =
      std::min(number("maxarraysize", config.array_tasks), number("max_array_tasks", largest_array));
  config.max_job_count = number("maxjobcount", config.max_job_count);
  return config;
}

std::map<std::string, std::string, std::less<>> ask_time_limits() {
  std::map<std::string, std::string, std::less<>> limits;
  const std::string text = ask_slurm({"scontrol", "--oneliner", "show", "partition"}).output;
  for (const std::string_view line : split(trim(text), '\n')) {
    std::map<std::string_view, std::string_view> fields;
    for (const std::string_view field : split(line, ' '))
      fields[split(field, '=')[0]] = split(field, '=').back();
    limits.emplace(fields["PartitionName"], fields["MaxTime"]);
    if (fields["Default"] == "YES") limits.emplace("", fields["MaxTime"]);
  }
  return limits;
}

SlurmQueue SlurmQueue::ask() {
  // A list of tasks is otherwise cut at 64 bytes, and a user's SQUEUE_ defaults could hide jobs.
  std::vector<std::string> environment = {"SLURM_BITSTR_LEN=0"};
  for (char** setting = environ; *setting; ++setting) {
    if (std::string_view(*setting).starts_with("SQUEUE_")) environment.emplace_back(split(*setting, '=')[0]);
  }
  return parse(
      ask_slurm({"squeue", "--noheader", "--all", "--states=all", "--format=%F|%K|%T|%o"}, environment)
          .output);
}

SlurmQueue SlurmQueue::parse(std::string_view text) {
  SlurmQueue queue;
  for (const std::string_view line : split(text, '\n')) {
    const std::vector<std::string_view> fields = split(line, '|');
    const auto id = parse_number<std::uint64_t>(fields[0]);
    if (!id || fields.size() < 4) continue;
    const TaskState state = task_state_named(fields[2]);
    const std::vector<std::uint64_t> tasks = task_numbers(state == TaskState::gone ? "" : fields[1]);
    queue.size_ += std::max<std::size_t>(tasks.size(), 1);
    const std::vector<std::string_view> path = split(fields.back(), '/');
    if (tasks.empty() || path.size() < 2 || path.back() != batch_script_name) continue;
    Array& array = queue.arrays_[std::string(path[path.size() - 2])];
    array.id = *id;
    array.tasks.resize(std::max(array.tasks.size(), std::ranges::max(tasks) + 1));
    for (const std::uint64_t task : tasks) array.tasks[task] = state;
  }
  return queue;
}

TaskState SlurmQueue::state_of(std::string_view array, std::uint64_t task) const {
  const auto found = arrays_.find(array);
  return found != arrays_.end() && task < found->second.tasks.size() ? found->second.tasks[task]
                                                                     : TaskState::gone;
}

std::uint64_t SlurmQueue::id_of(std::string_view array) const {
  const auto found = arrays_.find(array);
  return found != arrays_.end() ? found->second.id : 0;
}

SbatchReply sbatch(const std::vector<std::string>& options, const std::string& script) {
  std::vector<std::string> argv = {"sbatch", "--parsable"};
  argv.insert(argv.end(), options.begin(), options.end());
  argv.push_back(script);
  // The one would wait for each array to end, and the other would send it where squeue does not look.
  const ProgramOutput reply = ask_slurm(argv, {"SBATCH_WAIT", "SBATCH_CLUSTERS"});
  // It prints `ID` or `ID;CLUSTER`. Some sites print a banner first.
  const std::string_view last_line = split(trim(reply.output), '\n').back();
  const auto id = parse_number<std::uint64_t>(split(last_line, ';')[0]);
  if (!id) fail({}, "sbatch printed no job id: {}{}", reply.output, reply.errors);
  return {*id, reply.errors};
}

}  // namespace mutatis
