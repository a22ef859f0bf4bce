#include "io/tree/transaction/swapper.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <set>
#include <utility>

#include "io/system/paths.h"

namespace mutatis {
namespace {

bool is_refusal(int error) {
  return error == EXDEV || error == EINVAL || error == ENOSYS || error == EOPNOTSUPP;
}

/// Neighbouring steps of one phase do not depend on each other.
bool share_a_phase(const Step& a, const Step& b) {
  return !a.is_folder() && !b.is_folder() &&
         (a.action == Step::Action::remove) == (b.action == Step::Action::remove);
}

}  // namespace

std::string Swapper::spare_path(const Step& step) const { return folder_.path_of(step.stored) + ".old"; }

std::string Swapper::backup_path(const Step& step) const {
  std::string spare = spare_path(step);
  struct stat status {};
  if (disk_.status(spare, status)) return spare;
  if (errno != ENOENT) fail_on(spare, "read");
  return folder_.path_of(step.stored);
}

std::string Swapper::temporary_path(std::size_t number) const {
  return join_path(parent_of(steps_[number].path),
                   fmt::format(".mutatis-{}-{}", name_of(folder_.path()), number));
}

void Swapper::check_unchanged(const Step& step, bool after_backup) const {
  struct stat status {};
  const bool exists = disk_.status(step.path, status);
  if (!exists && errno != ENOENT) fail_on(step.path, "read");
  Stamp seen = step.seen;
  if (after_backup) seen.status_changed = 0;
  if (exists != step.before.exists() || (exists && !seen.holds_for(status))) {
    fail(Location(shown_path(step.path)), "changed while the run was reading");
  }
}

bool Swapper::try_renameat2(const Step& step) {
  const std::string stored = folder_.path_of(step.stored);
  if (step.action == Step::Action::create) return disk_.rename(stored, step.path, RENAME_NOREPLACE);
  check_unchanged(step, false);
  return step.action == Step::Action::replace ? disk_.rename(stored, step.path, RENAME_EXCHANGE)
                                              : disk_.rename(step.path, stored);
}

void Swapper::apply(const std::function<void()>& poll) {
  std::vector<std::size_t> refused;
  for (std::size_t number = 0; number < steps_.size(); ++number) {
    const Step& step = steps_[number];
    poll();
    if (step.is_folder()) {
      // A folder can be made and still fail to get its attributes.
      applied_.push_back(number);
      if (step.action == Step::Action::make_folder) {
        make_folder(step, step.after, false);
      } else {
        remove_folder(step);
      }
    } else if (try_renameat2(step)) {
      applied_.push_back(number);
    } else if (is_refusal(errno)) {
      refused.push_back(number);
    } else {
      fail_on(step.path, step.action == Step::Action::remove ? "rename" : "write");
    }
    if (!refused.empty() && (number + 1 == steps_.size() || !share_a_phase(step, steps_[number + 1]))) {
      apply_refused(refused, poll);
      refused.clear();
    }
  }
}

void Swapper::apply_refused(std::span<const std::size_t> numbers, const std::function<void()>& poll) {
  for (const std::size_t number : numbers) {
    const Step& step = steps_[number];
    poll();
    if (step.before.exists() && !disk_.duplicate(step.path, spare_path(step))) fail_on(step.path, "back up");
  }
  if (!disk_.sync(folder_.path(), Disk::Reach::file_system)) fail_on(folder_.path(), "sync");

  const auto before = [&](std::size_t number) {
    poll();
    check_unchanged(steps_[number], true);
  };
  std::vector<Placement> placements;
  for (const std::size_t number : numbers) {
    const Step& step = steps_[number];
    if (step.action != Step::Action::remove) {
      placements.push_back({number, folder_.path_of(step.stored)});
      continue;
    }
    before(number);
    if (!disk_.unlink(step.path)) fail_on(step.path, "rename");
    applied_.push_back(number);
  }
  place(placements, before, [&](std::size_t number) { applied_.push_back(number); });
}

void Swapper::place(const std::vector<Placement>& placements, const std::function<void(std::size_t)>& before,
                    const std::function<void(std::size_t)>& after) {
  std::vector<std::size_t> copied;
  std::set<dev_t> synced;
  for (const auto& [number, source] : placements) {
    const std::string& path = steps_[number].path;
    before(number);
    if (disk_.rename(source, path)) {
      after(number);
      continue;
    }
    Model model{source};
    if (errno != EXDEV || !disk_.status(model.path, model.status) ||
        !disk_.copy(model, temporary_path(number))) {
      fail_on(path, "write");
    }
    copied.push_back(number);
  }
  for (const std::size_t number : copied) {
    const std::string folder(parent_of(steps_[number].path));
    struct stat status {};
    if (!disk_.status(folder, status)) fail_on(folder, "sync");
    if (synced.insert(status.st_dev).second && !disk_.sync(folder, Disk::Reach::file_system))
      fail_on(folder, "sync");
  }
  for (const std::size_t number : copied) {
    before(number);
    if (!disk_.rename(temporary_path(number), steps_[number].path)) fail_on(steps_[number].path, "write");
    after(number);
  }
}

void Swapper::make_folder(const Step& step, const Fingerprint& folder, bool may_exist) {
  if (!disk_.make_folder(step.path, mode_for_new_folder(folder.mode)) && !(may_exist && errno == EEXIST))
    fail_on(step.path, "create");
  // A copy has no counterpart to take an owner from.
  if (step.twin.empty()) return;
  Model model{step.twin};
  model.status.st_mode = folder.mode;
  model.status.st_uid = step.user;
  model.status.st_gid = step.group;
  if (!disk_.take_attributes(step.path, model)) fail_on(step.path, "create");
}

void Swapper::remove_folder(const Step& step) {
  // A folder that someone has put a file in since, or mounted on, simply stays.
  const bool gone = disk_.remove_folder(step.path) || errno == ENOENT || errno == ENOTDIR;
  if (!gone && errno != ENOTEMPTY && errno != EBUSY) fail_on(step.path, "remove");
}

void Swapper::revert(std::vector<std::size_t> numbers, bool touch) {
  std::erase_if(numbers, [&](std::size_t number) { return reverted_[number]; });
  std::ranges::sort(numbers, std::greater());
  std::vector<Placement> placements;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const Step& step = steps_[numbers[i]];
    if (step.action == Step::Action::make_folder) {
      remove_folder(step);
    } else if (step.action == Step::Action::remove_folder) {
      make_folder(step, step.before, true);
    } else if (step.action == Step::Action::create) {
      if (!disk_.unlink(step.path)) fail_on(step.path, "remove");
    } else {
      placements.push_back({numbers[i], backup_path(step)});
      if (touch && !disk_.touch(placements.back().source)) fail_on(step.path, "restore");
    }
    reverted_[numbers[i]] = step.is_folder() || step.action == Step::Action::create;
    if (i + 1 == numbers.size() || !share_a_phase(step, steps_[numbers[i + 1]])) {
      place(
          std::exchange(placements, {}), [](std::size_t) {},
          [&](std::size_t number) { reverted_[number] = true; });
    }
  }
}

void Swapper::roll_back() {
  const auto attempt = [&] {
    remove_temporaries();
    revert(applied_, false);
  };
  try {
    attempt();
  } catch (const Error&) {
    // A disk that failed once may well fail once more. Only a lasting fault should leave work for the user.
    attempt();
  }
}

void Swapper::remove_temporaries() {
  for (std::size_t number = 0; number < steps_.size(); ++number) {
    const std::string path = temporary_path(number);
    // Where we may not write, we have left nothing.
    const bool gone =
        disk_.unlink(path) || errno == ENOENT || errno == ENOTDIR || errno == EROFS || errno == EACCES;
    if (!gone) fail_on(path, "remove");
  }
}

}  // namespace mutatis
