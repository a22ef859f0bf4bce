#include "io/tree/transaction/transaction.h"

#include <chrono>

#include <unistd.h>

#include "io/system/paths.h"

namespace mutatis {

std::string unique_stage_in(std::string_view folder) {
  return join_path(folder, fmt::format(".mutatis-{}-{:x}", getpid(),
                                       std::chrono::steady_clock::now().time_since_epoch().count()));
}

Transaction::Transaction(Disk& disk, const Pipeline& pipeline)
    : disk_(disk),
      stats_(pipeline.stats()),
      journal_(std::make_unique<Journal>(disk)),
      folder_(disk, journal_->next_run(), pipeline.threads()) {
  journal_->refuse_if_unfinished();
}

Transaction::Transaction(Disk& disk, const Pipeline& pipeline, const std::string& near)
    : disk_(disk), stats_(pipeline.stats()), folder_(disk, unique_stage_in(near), pipeline.threads()) {}

Transaction::~Transaction() {
  if (flush_.valid()) flush_.wait();
  if (keep_folder_ || !folder_.was_made()) return;
  try {
    if (journal_) {
      journal_->discard(folder_.path());
    } else {
      disk_.remove_tree(folder_.path());
    }
  } catch (const std::exception&) {
    // The run stays in the journal as unfinished, and undo clears it.
    return;
  }
}

void Transaction::note_staged(std::size_t bytes) {
  constexpr std::size_t worth_flushing = 32 << 20;
  const std::lock_guard lock(flush_mutex_);
  if ((unflushed_bytes_ += bytes) < worth_flushing) return;
  if (flush_.valid()) {
    if (flush_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    flush_.get();
  }
  unflushed_bytes_ = 0;
  flush_ = std::async(std::launch::async, [this] {
    if (!disk_.sync(folder_.path(), Disk::Reach::file_system)) fail_on(folder_.path(), "sync");
  });
}

void Transaction::stage_moves(Plan& plan) {
  for (Step& step : plan.steps) {
    if (step.is_folder() || !step.stored.empty()) continue;
    step.stored = folder_.new_name(0);
    if (!step.moved_from.empty() && !disk_.duplicate(step.moved_from, folder_.path_of(step.stored))) {
      fail_on(step.moved_from, "rename");
    }
  }
}

void Transaction::commit(Plan plan, const std::function<void()>& poll) {
  if (plan.steps.empty()) return;
  folder_.make();
  stage_moves(plan);
  if (journal_) {
    const Stats::Timer timer(stats_, "sync (serial)");
    journal_->record(folder_, plan);
    // A failed write is reported to only one sync, which may have been the earlier.
    if (flush_.valid()) flush_.get();
  }
  Swapper swapper(disk_, folder_, plan.steps);
  try {
    const Stats::Timer timer(stats_, "swap (serial)");
    swapper.apply(poll);
    poll();
    for (const Step& step : plan.steps) {
      if (!step.moved_from.empty() && !disk_.touch(step.path)) fail_on(step.path, "write");
    }
    if (journal_) journal_->mark(folder_.path(), Journal::State::done);
  } catch (const std::exception& error) {
    roll_back(swapper, error.what());
  }
  if (journal_) tidy_journal(plan, swapper);
}

void Transaction::roll_back(Swapper& swapper, std::string_view reason) {
  keep_folder_ = true;
  try {
    swapper.roll_back();
  } catch (const std::exception& error) {
    fail({}, "{}\nRolling back failed too: {}\n{}", reason, error.what(),
         journal_ ? "'mutatis undo' restores the tree"
                  : "Replaced files are in " + shown_path(folder_.path()));
  }
  keep_folder_ = false;
  fail({}, "{}; nothing was changed", reason);
}

// The run has succeeded, so nothing here may fail it.
void Transaction::tidy_journal(const Plan& plan, const Swapper& swapper) {
  keep_folder_ = true;
  const Stats::Timer timer(stats_, "prune (serial)");
  // A file that only moved needs no backup, which would be a hard link to it.
  for (const Step& step : plan.steps) {
    if (step.is_folder() || step.twin.empty()) continue;
    if (!disk_.unlink(swapper.spare_path(step))) disk_.unlink(folder_.path_of(step.stored));
  }
  try {
    const std::vector<std::string> runs = journal_->runs();
    for (std::size_t i = 0; i + Journal::runs_kept < runs.size(); ++i) journal_->discard(runs[i]);
  } catch (const Error&) {
    return;
  }
}

}  // namespace mutatis
