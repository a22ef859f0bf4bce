// The destinations that write: in place, and into a copy. Both stage each new file as it is made, and commit
// once all have been seen.
#include <algorithm>
#include <array>
#include <ctime>

#include "io/tree/converting/destination.h"
#include "io/tree/paths.h"
#include "io/tree/transaction/transaction.h"

namespace mutatis {
namespace {

Fingerprint fingerprint_at(Disk& disk, const std::string& path) {
  Fingerprint found;
  if (!disk.fingerprint(path, found)) fail_on(path, "read");
  return found;
}

Fingerprint fingerprint_of_old(Disk& disk, const TreeFile& file) {
  return file.is_read ? Fingerprint::of(file.status.st_mode, file.bytes)
                      : fingerprint_at(disk, file.entry.absolute());
}

std::string local_time_now() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%F %T", localtime_r(&now, &parts))};
}

class InPlaceWriter : public Destination {
 public:
  explicit InPlaceWriter(const RunSetting& run) : run_(run), transaction_(run.disk, run.pipeline) {}

  void take(const Outcome& outcome, unsigned thread, Yield& yield) override {
    if (!outcome.changed()) return;
    const TreeFile& file = outcome.file;
    Change& change = yield.changes.emplace_back(outcome.change_to(file.entry.root->folder));
    if (change.is_folder) return;
    change.seen = Stamp::of(file.status);
    change.before = change.after = fingerprint_of_old(run_.disk, file);
    if (!outcome.edited) return;
    change.after = Fingerprint::of(file.status.st_mode, outcome.new_bytes);
    change.stored = transaction_.folder().new_name(thread);
    if (!run_.disk.create(transaction_.folder().path_of(change.stored), outcome.new_bytes,
                          {change.from, file.status})) {
      fail_errno(file.entry.shown(), "write");
    }
    transaction_.note_staged(outcome.new_bytes.size());
    yield.summary.hard_links_detached += file.status.st_nlink > 1;
  }

  void finish(const std::vector<Change>& changes, const Matcher& /*matcher*/, RewriteSummary& /*summary*/,
              const std::function<void()>& poll) override {
    transaction_.commit(
        {fmt::format("{} ({})", run_.request.title, local_time_now()), plan_moves(changes, run_.events.warn)},
        poll);
  }

 private:
  RunSetting run_;
  Transaction transaction_;
};

std::vector<std::string> copy_folders(const RunSetting& run) {
  if (run.roots.size() != 1 || !run.roots[0].file.empty())
    fail({}, "--out copies one folder: name it as the only path");
  std::vector<std::string> folders;
  for (const Variant& variant : run.request.variants) {
    if (variant.out.empty()) fail({}, "--out needs the name of a folder");
    folders.push_back(real_path(variant.out));
    if (is_within(folders.back(), run.roots[0].folder)) {
      fail(Location(variant.out), "--out must lie outside the folder that is copied, {}",
           shown_path(run.roots[0].folder));
    }
  }
  return folders;
}

std::string nearest_existing_folder(std::string_view path) {
  struct stat status {};
  while (stat(std::string(path).c_str(), &status) != 0 || !S_ISDIR(status.st_mode)) path = parent_of(path);
  return std::string(path);
}

class CopyWriter : public Destination {
 public:
  explicit CopyWriter(const RunSetting& run)
      : run_(run),
        folders_(copy_folders(run)),
        transaction_(run.disk, run.pipeline, nearest_existing_folder(folders_[0])) {}

  void take(const Outcome& outcome, unsigned thread, Yield& yield) override {
    const TreeFile& file = outcome.file;
    Change& change = yield.changes.emplace_back(outcome.change_to(folders_[outcome.variant]));
    if (is_within(change.to, file.entry.root->folder)) {
      fail(Location(file.entry.shown()), "its copy would land in the folder that is copied");
    }
    if (change.is_folder) return;
    change.after = outcome.edited ? Fingerprint::of(file.status.st_mode, outcome.new_bytes)
                                  : fingerprint_of_old(run_.disk, file);
    if (struct stat present{}; run_.disk.status(change.to, present)) {
      change.seen = Stamp::of(present);
      change.before = fingerprint_at(run_.disk, change.to);
    }
    if (change.before.same_content(change.after)) {
      ++yield.summary.files_current;
      return;
    }
    change.stored = transaction_.folder().new_name(thread);
    const std::string staged = transaction_.folder().path_of(change.stored);
    const Model model{change.from, file.status, true};
    if (!(file.is_read ? run_.disk.create(staged, outcome.new_bytes, model)
                       : run_.disk.copy(model, staged))) {
      fail_on(change.to, "write");
    }
  }

  void finish(const std::vector<Change>& changes, const Matcher& /*matcher*/, RewriteSummary& summary,
              const std::function<void()>& poll) override {
    std::vector<Step> steps = plan_copies(changes, run_.request.force);
    summary.files_copied = std::ranges::count(steps, false, &Step::is_folder);
    transaction_.commit({{}, std::move(steps)}, poll);
  }

 private:
  RunSetting run_;
  std::vector<std::string> folders_;
  Transaction transaction_;
};

}  // namespace

std::unique_ptr<Destination> make_in_place_writer(const RunSetting& run) {
  return std::make_unique<InPlaceWriter>(run);
}

std::unique_ptr<Destination> make_copy_writer(const RunSetting& run) {
  return std::make_unique<CopyWriter>(run);
}

}  // namespace mutatis
