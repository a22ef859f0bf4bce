#include "io/jobs/state/job_contents.h"

#include <algorithm>

#include "engine/command/quoting.h"
#include "engine/core/hash.h"

namespace mutatis {

JobKey key_of(Job& job) {
  const std::uint64_t of_command = stable_hash(job.sorted_shell());
  return {parse_hash(job.id()).value_or(0),
          job.config_name().empty() ? of_command : stable_hash(job.config(), of_command)};
}

std::vector<JobFile> files_of(Job& job) {
  std::vector<JobFile> files = {
      {"job.json", std::string(R"({"format":1,)").append(job.json().substr(1)) + '\n'}};
  if (!job.config_name().empty()) files.push_back({std::string(job.config_name()), job.config()});
  return files;
}

std::string shell_text_of(Job& job) {
  // The scripts that modules and conda packages bring are written for bash.
  if (job.sweep().launches() && job.launch().names_software())
    return "exec bash -c " + shell_quoted(job.shell());
  // A literal command means the program of that name, and these builtins differ from theirs.
  constexpr std::string_view builtins[] = {"echo", "printf", "test", "[", "kill", "pwd"};
  const std::optional<Command>& command = job.sweep().spec().command;
  const bool is_builtin =
      command && !command->is_shell && std::ranges::count(builtins, command->words.at(0).plain) != 0;
  return std::string(is_builtin ? "env " : "").append(job.shell());
}

LocalJob LocalJob::of(Job& job) {
  return {key_of(job),
          std::string(job.name()),
          std::string(job.dir()),
          shell_text_of(job),
          job.argv(),
          job.env(),
          files_of(job)};
}

}  // namespace mutatis
