#include "io/jobs/state/job_contents.h"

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

LocalJob LocalJob::of(Job& job) {
  return {key_of(job),
          std::string(job.name()),
          std::string(job.dir()),
          std::string(job.shell()),
          job.argv(),
          job.env(),
          files_of(job)};
}

}  // namespace mutatis
