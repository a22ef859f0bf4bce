#include "io/tree/undo.h"

#include <cerrno>
#include <set>

#include "engine/core/text.h"
#include "io/system/paths.h"
#include "io/tree/transaction/journal.h"
#include "io/tree/transaction/swapper.h"

namespace mutatis {
namespace {

/// What a step's path holds now, and what follows from it.
enum class Finding : std::uint8_t {
  /// As before the run.
  old,
  /// As the run left it.
  written,
  edited,
  /// Not as before the run, and the old file is nowhere to be had.
  lost,
};

class Reverter {
 public:
  Reverter(Disk& disk, const std::string& run, const std::vector<Step>& steps, bool finished)
      : disk_(disk),
        steps_(steps),
        finished_(finished),
        folder_(disk, run),
        swapper_(disk, folder_, steps),
        findings_(steps.size()) {
    for (const Step& step : steps) {
      if (S_ISLNK(step.before.mode) || S_ISLNK(step.after.mode)) links_.insert(step.path);
    }
  }

  void inspect(const Pipeline& pipeline) {
    constexpr std::size_t steps_per_batch = 32;
    std::size_t next = 0;
    pipeline.run<std::size_t>(
        [&](std::size_t& first) {
          return (first = std::exchange(next, next + steps_per_batch)) < steps_.size();
        },
        [&](std::size_t first, unsigned) {
          const std::size_t end = std::min(first + steps_per_batch, steps_.size());
          for (std::size_t i = first; i < end; ++i) findings_[i] = inspect(steps_[i]);
        },
        [](std::size_t) {});
  }

  void refuse_edits() const {
    const auto is_changed = [](Finding finding) { return finding >= Finding::edited; };
    const auto first = std::ranges::find_if(findings_, is_changed);
    if (first == findings_.end()) return;
    const auto others = std::ranges::count_if(findings_, is_changed) - 1;
    fail(Location(shown_path(steps_[first - findings_.begin()].path)),
         "changed since the run{}; nothing was undone, and --force gives up such changes",
         others > 0 ? fmt::format(", as did {}", counted(others, "other file")) : "");
  }

  /// Gives back to the journal the backups of files that only moved.
  void restore_twin_backups() {
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      const Step& step = steps_[i];
      if (!uses_twin(step) || !is_revertible(i)) continue;
      const std::string spare = swapper_.spare_path(step);
      if ((!disk_.unlink(spare) && errno != ENOENT) || !disk_.duplicate(step.twin, spare)) {
        fail_on(step.path, "restore");
      }
    }
  }

  /// Returns the number of files put back.
  std::size_t revert(const Warn& warn) {
    if (!finished_) swapper_.remove_temporaries();
    std::vector<std::size_t> numbers;
    std::size_t restored = 0;
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      const Step& step = steps_[i];
      if (findings_[i] == Finding::lost)
        warn(shown_path(step.path) + " cannot be restored: the file is gone");
      if (!is_revertible(i)) continue;
      numbers.push_back(i);
      restored += !step.is_folder() && step.before.exists();
      if (findings_[i] == Finding::edited) make_missing_folder(parent_of(step.path));
    }
    swapper_.revert(std::move(numbers), true);
    return restored;
  }

 private:
  bool is_revertible(std::size_t i) const {
    return findings_[i] == Finding::written || findings_[i] == Finding::edited;
  }
  bool uses_twin(const Step& step) const { return finished_ && !step.is_folder() && !step.twin.empty(); }

  void make_missing_folder(std::string_view folder) {
    if (disk_.make_folder(std::string(folder), 0777) || errno != ENOENT) return;
    make_missing_folder(parent_of(folder));
    disk_.make_folder(std::string(folder), 0777);
  }

  /// Where a run put a link in a folder's place, or the reverse, paths through the link are not ours.
  bool is_behind_link(std::string_view path) const {
    for (; !links_.empty() && path != "/"; path = parent_of(path)) {
      if (links_.contains(parent_of(path)) && S_ISLNK(read(std::string(parent_of(path))).mode)) return true;
    }
    return false;
  }

  Fingerprint read(const std::string& path) const {
    Fingerprint found;
    if (!disk_.fingerprint(path, found)) fail_on(path, "read");
    return found;
  }

  Finding inspect(const Step& step) const {
    const bool hidden = is_behind_link(step.path);
    if (step.is_folder())
      return hidden && step.action == Step::Action::make_folder ? Finding::old : Finding::written;
    const Fingerprint now = hidden ? Fingerprint() : read(step.path);
    if (now == step.before) return Finding::old;
    const Finding finding = now == step.after ? Finding::written : Finding::edited;
    if (!step.before.exists()) return finding;
    if (uses_twin(step)) {
      const Fingerprint twin = read(step.twin);
      return !twin.exists() ? Finding::lost : twin == step.before ? finding : Finding::edited;
    }
    const std::string backup = swapper_.backup_path(step);
    if (finished_) {
      struct stat status {};
      if (!disk_.status(backup, status) && errno != ENOENT) fail_on(backup, "read");
      return status.st_mode != 0 ? finding : Finding::lost;
    }
    // If the step never happened, the journal still holds the new file, and the change is someone else's.
    const Fingerprint kept = read(backup);
    return kept.exists() && kept != step.after ? finding : Finding::lost;
  }

  Disk& disk_;
  const std::vector<Step>& steps_;
  bool finished_;
  RunFolder folder_;
  Swapper swapper_;
  std::vector<Finding> findings_;
  std::set<std::string_view> links_;
};

[[noreturn]] void fail_nothing_to_undo() {
  fail({}, "nothing to undo here; run 'mutatis undo' where 'mutatis rewrite --write' was run");
}

}  // namespace

Undone undo_last_run(Disk& disk, const Pipeline& pipeline, bool force, const Warn& warn) {
  if (!Journal::exists()) fail_nothing_to_undo();
  Journal journal(disk);
  const std::vector<std::string> runs = journal.runs();
  if (runs.empty()) fail_nothing_to_undo();
  const std::string& run = runs.back();
  const Journal::State state = journal.state_of(run);
  Undone undone;
  if (state != Journal::State::staging) {
    const Plan plan = journal.plan_of(run);
    const auto sync = [&] {
      if (!disk.sync(run, Disk::Reach::file_system)) fail_on(run, "sync");
    };
    Reverter reverter(disk, run, plan.steps, state == Journal::State::done);
    reverter.inspect(pipeline);
    if (!force) reverter.refuse_edits();
    if (state == Journal::State::done) {
      reverter.restore_twin_backups();
      sync();
      journal.mark(run, Journal::State::pending);
    }
    undone = {plan.title, reverter.revert(warn)};
    sync();
  }
  journal.discard(run);
  return undone;
}

std::size_t forget_runs(Disk& disk) {
  if (!Journal::exists()) return 0;
  Journal journal(disk);
  journal.refuse_if_unfinished();
  const std::vector<std::string> runs = journal.runs();
  for (const std::string& run : runs) journal.discard(run);
  return runs.size();
}

}  // namespace mutatis
