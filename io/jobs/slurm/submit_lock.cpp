#include "io/jobs/slurm/submit_lock.h"

#include <thread>

#include "io/jobs/inspector.h"
#include "io/jobs/slurm/array_folder.h"
#include "io/jobs/state/local_owner.h"

namespace mutatis {

SubmitLock::SubmitLock(const Warn& warn)
    : folder_(fmt::format("{}/lock", arrays_folder)),
      claim_{.state = JobRecord::State::running, .owner = LocalOwner::current().str()} {
  for (unsigned round = 0;; ++round) {
    const std::uint32_t last = folder_.last();
    const JobRecord holder = last == 0 ? JobRecord() : folder_.read(last);
    const bool is_held = holder.state == JobRecord::State::running && is_held_locally(folder_, last, holder);
    record_ = last + 1;
    if (!is_held && folder_.append(record_, claim_)) return;
    if (round == 20) warn(fmt::format("waiting for another submit in this folder, by {}", holder.owner));
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
}

SubmitLock::~SubmitLock() {
  try {
    claim_.state = JobRecord::State::done;
    folder_.append(record_ + 1, claim_);
  } catch (const std::exception&) {
    // The lock is then free when this process has ended.
  }
}

void SubmitLock::renew() {
  const auto now = std::chrono::steady_clock::now();
  if (now - renewed_ < heartbeat_interval) return;
  renewed_ = now;
  if (!folder_.renew(record_)) fail({}, "another submit took over while this one was held up; submit again");
}

}  // namespace mutatis
