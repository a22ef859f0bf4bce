#include "io/tree/transaction/planner.h"

#include <cerrno>
#include <map>
#include <set>
#include <unordered_map>

#include "engine/core/text.h"
#include "io/system/paths.h"

namespace mutatis {
namespace {

using Action = Step::Action;

class Planner {
 public:
  Planner(const std::vector<Change>& changes, bool copying) : changes_(changes), copying_(copying) {
    arrivals_.reserve(changes.size());
    for (const Change& change : changes) {
      if (change.is_folder) continue;
      if (!copying && change.from != change.to) departures_.emplace(change.from, &change);
      const auto [first, is_new] = arrivals_.emplace(change.to, &change);
      if (!is_new) refuse_clash(*first->second, change);
    }
  }

  std::vector<Step> moves(const Warn& warn) {
    for (const Change& change : changes_) {
      if (change.is_folder) {
        need_folder(change.to, change.from, change);
      } else {
        add_move(change);
      }
    }
    for (const Change& change : changes_) {
      if (departures_.contains(change.from) && !arrivals_.contains(change.from)) {
        removals_.push_back(giving_way(Action::remove, change));
      }
    }
    remove_emptied_folders(warn);
    return ordered();
  }

  std::vector<Step> copies(bool overwrite) {
    for (const Change& change : changes_) {
      if (change.is_folder) {
        need_folder(change.to, change.from, change);
        continue;
      }
      const bool fresh = need_folder(parent_of(change.to), parent_of(change.from), change);
      if (change.stored.empty() || arrivals_[change.to] != &change) continue;
      if (change.before.exists() && !overwrite) {
        fail(Location(shown_path(change.to)), "exists and differs; --force overwrites it");
      }
      if (!fresh && !change.before.exists() && mode_at(change.to) != 0)
        refuse(change, change.to, "is a folder");
      puts_.push_back({change.before.exists() ? Action::replace : Action::create, change.to, change.stored,
                       change.before, change.after});
      puts_.back().seen = change.seen;
    }
    return ordered();
  }

 private:
  void refuse_clash(const Change& first, const Change& second) const {
    const Location place(shown_path(second.to));
    if (first.variant == second.variant) {
      fail(place, "both {} and {} would end here", shown_path(first.from), shown_path(second.from));
    }
    if (!first.after.same_content(second.after)) {
      fail(place, "variants {} and {} would write different bytes here; put a placeholder in --out",
           first.variant + 1, second.variant + 1);
    }
  }

  [[noreturn]] void refuse(const Change& change, std::string_view obstacle, std::string_view what) const {
    fail(Location(shown_path(change.from)), "cannot be {} to {}: {} {}", copying_ ? "copied" : "renamed",
         shown_path(change.to), obstacle == change.to ? "it" : shown_path(obstacle), what);
  }

  static struct stat status_at(std::string_view path) {
    struct stat status {};
    if (lstat(std::string(path).c_str(), &status) != 0 && errno != ENOENT) fail_on(path, "use");
    return status;
  }
  static mode_t mode_at(std::string_view path) { return status_at(path).st_mode; }

  static Step folder_step(Action action, std::string_view path, std::string_view twin,
                          const struct stat& model) {
    Step step{.action = action, .path = std::string(path), .twin = std::string(twin)};
    (action == Action::make_folder ? step.after : step.before).mode = model.st_mode;
    step.user = model.st_uid;
    step.group = model.st_gid;
    return step;
  }

  /// Sees to it that a folder will exist, like `model` if it is new. True if it is.
  bool need_folder(std::string_view folder, std::string_view model, const Change& change) {
    if (const auto known = needed_.find(folder); known != needed_.end()) return known->second;
    if (folder == "/") return false;
    if (arrivals_.contains(folder)) refuse(change, folder, "would be both a file and a folder");
    const bool in_fresh = need_folder(parent_of(folder), parent_of(model), change);
    const mode_t mode = in_fresh ? 0 : mode_at(folder);
    const bool fresh = !S_ISDIR(mode);
    if (fresh && mode != 0) {
      if (!departures_.contains(folder)) refuse(change, folder, "is not a folder");
      obstacles_.insert(folder);
    }
    if (fresh) {
      const bool has_model = model.size() + copying_ > change.pinned;
      struct stat status {};
      if (has_model) status = status_at(model);
      new_folders_.push_back(
          folder_step(Action::make_folder, folder, has_model && !copying_ ? model : "", status));
    }
    return needed_[folder] = fresh;
  }

  /// The step that takes the old file of `change` off its path.
  static Step giving_way(Action action, const Change& change) {
    Step step{.action = action, .path = change.from, .before = change.before, .seen = change.seen};
    if (change.stored.empty()) {
      step.twin = change.to;
      step.seen.status_changed = 0;
    }
    return step;
  }

  void add_move(const Change& change) {
    Step step{Action::create, change.to};
    if (change.from == change.to) {
      step = giving_way(Action::replace, change);
    } else if (const bool fresh = need_folder(parent_of(change.to), parent_of(change.from), change); !fresh) {
      if (const auto leaving = departures_.find(change.to); leaving != departures_.end()) {
        step = giving_way(Action::replace, *leaving->second);
      } else if (const mode_t mode = mode_at(change.to); S_ISDIR(mode)) {
        obstacles_.insert(change.to);
      } else if (mode != 0) {
        refuse(change, change.to, "already exists");
      }
    }
    step.stored = change.stored;
    step.after = change.after;
    if (change.stored.empty()) step.moved_from = change.from;
    puts_.push_back(std::move(step));
  }

  void remove_emptied_folders(const Warn& warn) {
    // From each folder that loses something to where that goes, children before their parents.
    std::map<std::string_view, std::string_view, std::greater<>> losers;
    for (const Change& change : changes_) {
      if (change.from == change.to) continue;
      std::string_view from = change.is_folder ? change.from : parent_of(change.from);
      std::string_view to = change.is_folder ? change.to : parent_of(change.to);
      for (; from.size() > change.pinned && from != to; from = parent_of(from), to = parent_of(to)) {
        if (!losers.emplace(from, to).second) break;
      }
    }
    std::set<std::string, std::less<>> emptied;
    for (const auto& [folder, successor] : losers) {
      std::vector<FolderItem> items;
      if (!read_folder(std::string(folder), items)) fail_on(folder, "list");
      bool keeps_folder = needed_.contains(folder);
      std::erase_if(items, [&, parent = folder](const FolderItem& item) {
        const std::string path = join_path(parent, item.name);
        keeps_folder |= losers.contains(path) && !emptied.contains(path);
        return departures_.contains(path) || losers.contains(path);
      });
      if (!items.empty()) {
        warn(fmt::format("{} is renamed to {}, but what the run left out stays behind: {}{}",
                         shown_path(folder), shown_path(successor),
                         std::ranges::min(items, {}, &FolderItem::name).name,
                         items.size() > 1 ? fmt::format(" and {} more", items.size() - 1) : ""));
      } else if (!keeps_folder) {
        emptied.emplace(folder);
        removals_.push_back(folder_step(Action::remove_folder, folder, successor, status_at(folder)));
      }
    }
    for (const std::string_view obstacle : obstacles_) {
      if (arrivals_.contains(obstacle) && !emptied.contains(obstacle)) {
        refuse(*arrivals_[obstacle], obstacle, "is a folder");
      }
    }
  }

  bool is_in_the_way(std::string_view path) const {
    while (!obstacles_.empty() && path != "/" && !obstacles_.contains(path)) path = parent_of(path);
    return obstacles_.contains(path);
  }

  std::vector<Step> ordered() {
    const auto late = std::stable_partition(removals_.begin(), removals_.end(),
                                            [&](const Step& step) { return is_in_the_way(step.path); });
    std::vector<Step> steps;
    steps.reserve(removals_.size() + new_folders_.size() + puts_.size());
    std::move(removals_.begin(), late, std::back_inserter(steps));
    std::ranges::move(new_folders_, std::back_inserter(steps));
    std::ranges::move(puts_, std::back_inserter(steps));
    std::move(late, removals_.end(), std::back_inserter(steps));
    return steps;
  }

  const std::vector<Change>& changes_;
  bool copying_;
  std::unordered_map<std::string_view, const Change*> arrivals_;
  std::unordered_map<std::string_view, const Change*> departures_;
  /// The folders that must exist in the end, and whether each is new.
  std::unordered_map<std::string_view, bool> needed_;
  /// Files where a folder is needed, and folders where a file is.
  std::set<std::string_view> obstacles_;
  std::vector<Step> new_folders_;
  std::vector<Step> puts_;
  std::vector<Step> removals_;
};

}  // namespace

std::vector<Step> plan_moves(const std::vector<Change>& changes, const Warn& warn) {
  return Planner(changes, false).moves(warn);
}

std::vector<Step> plan_copies(const std::vector<Change>& changes, bool overwrite) {
  return Planner(changes, true).copies(overwrite);
}

}  // namespace mutatis
