#include "io/jobs/job_contents.h"

#include "engine/core/hash.h"

namespace mutatis {

JobKey key_of(Job& job) { return {parse_hash(job.id()).value_or(0), stable_hash(job.shell())}; }

std::vector<JobFile> files_of(Job& job) {
  return {{"job.json", std::string(R"({"format":1,)").append(job.json().substr(1)) + '\n'}};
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
