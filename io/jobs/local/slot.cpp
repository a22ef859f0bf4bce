#include "io/jobs/local/slot.h"

#include <algorithm>
#include <csignal>

#include <sys/wait.h>

#include "io/system/process.h"

namespace mutatis {

std::vector<pid_t> ProcessTable::marked(const std::string& mark) {
  if (!processes_) processes_ = marked_processes();
  std::vector<pid_t> found;
  for (const MarkedProcess& process : *processes_) {
    if (process.mark == mark) found.push_back(process.pid);
  }
  return found;
}

Slot::~Slot() {
  if (child_ < 0) return;
  group_.signal(SIGKILL);
  kill(child_, SIGKILL);
  waitpid(child_, nullptr, 0);
}

void Slot::start(const LocalJob& job) {
  const JobFolder folder(job.dir);
  for (const JobFile& file : job.files) folder.write(file.name, file.bytes);
  const Descriptor output = folder.create("stdout");
  const Descriptor errors = folder.create("stderr");
  mark_ = owner_.mark_for(job.key.id) + std::to_string(number_);
  const Spawn shell{
      .argv = {"/bin/sh", "-c", "--", job.shell},
      .environment = {fmt::format("MUTATIS_JOB_ID={:016x}", job.key.id), "MUTATIS_JOB_DIR=" + job.dir,
                      fmt::format("MUTATIS_SLOT={}", number_), fmt::format("{}={}", mark_variable, mark_)},
      .output = output.get(),
      .errors = errors.get(),
      .group = group_.open()};
  // A literal command is spared the shell, which takes longer than many a short job. The shell is still
  // needed to search a job's own PATH, and for what is no program: it knows builtins, and how to say "not
  // found".
  const auto sets_path = [](const std::string& variable) { return variable.starts_with("PATH="); };
  if (!job.argv.empty() && std::ranges::none_of(job.env, sets_path)) {
    Spawn direct = shell;
    direct.argv = job.argv;
    direct.environment.insert(direct.environment.begin(), job.env.begin(), job.env.end());
    child_ = direct.start();
  }
  if (child_ < 0) child_ = shell.start();
  if (child_ < 0) fail_errno("/bin/sh", "start");
}

std::optional<std::string> Slot::poll(ProcessTable& table) {
  int status = 0;
  if (child_ > 0 && waitpid(child_, &status, WNOHANG) > 0) child_ = -1;
  if (!is_stopping()) {
    if (child_ > 0) return std::nullopt;
    return status == 0 ? "" : describe_ending(status);
  }
  const bool is_grace_over = Clock::now() >= kill_at_;
  const bool has_ended = child_ < 0 && table.marked(mark_).empty();
  if (is_grace_over || has_ended) signal(SIGKILL, table);
  if (child_ > 0 || (!is_grace_over && !has_ended)) return std::nullopt;
  return std::exchange(stop_reason_, {});
}

void Slot::stop(std::string reason, ProcessTable& table) {
  constexpr std::chrono::seconds grace{5};
  if (is_stopping()) return;
  stop_reason_ = std::move(reason);
  kill_at_ = Clock::now() + grace;
  signal(SIGTERM, table);
  signal(SIGCONT, table);
}

void Slot::signal(int number, ProcessTable& table) {
  // setsid, timeout and torchrun all leave the group.
  std::vector<pid_t> strays = table.marked(mark_);
  if (child_ > 0 && std::ranges::count(strays, child_) == 0) strays.push_back(child_);
  std::erase_if(strays, [&](pid_t process) { return group_.has_member(process); });
  group_.signal(number);
  for (const pid_t process : strays) kill(process, number);
}

}  // namespace mutatis
