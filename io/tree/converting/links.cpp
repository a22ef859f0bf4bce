#include "io/tree/converting/links.h"

#include <sys/stat.h>

#include "engine/core/text.h"
#include "io/system/paths.h"

namespace mutatis {
namespace {

std::string step_along(const std::string& folder, std::string_view name) {
  if (name.empty() || name == ".") return folder;
  return name == ".." ? std::string(parent_of(folder)) : join_path(folder, name);
}

/// Whether a path goes on through a link. One that dangles or loops leads nowhere.
bool is_link_to_folder(const std::string& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) == 0 && S_ISLNK(status.st_mode) && stat(path.c_str(), &status) == 0 &&
         S_ISDIR(status.st_mode);
}

}  // namespace

void Renames::add(std::string_view from, std::string_view to) {
  // Folders correspond only if the depth stays the same.
  const bool level = std::ranges::count(from, '/') == std::ranges::count(to, '/');
  while (from != to && moves_.emplace(from, to).second && level) {
    from = parent_of(from);
    to = parent_of(to);
  }
}

std::string Renames::destination(const std::string& path) const {
  const auto found = moves_.find(path);
  return found == moves_.end() ? path : found->second;
}

std::string Renames::new_target(std::string_view from, std::string_view to, std::string_view target) const {
  if (moves_.empty() || target.starts_with('/')) return std::string(target);
  // Walk the target in the old tree and in the new one, side by side.
  std::string old_place(parent_of(from));
  std::string new_place(parent_of(to));
  std::vector<std::string> names;
  for (const std::string_view name : split(target, '/')) {
    if (is_link_to_folder(old_place)) new_place = destination(old_place = real_path(old_place));
    old_place = step_along(old_place, name);
    const bool is_name = !name.empty() && name != "." && name != "..";
    names.emplace_back(is_name ? name_of(destination(old_place)) : name);
    new_place = step_along(new_place, names.back());
  }
  // A file that stays behind in a renamed folder, or a move to another depth, needs a new way.
  const std::string goal = destination(old_place);
  return new_place == goal ? join(names, "/") : relative_path(goal, parent_of(to));
}

}  // namespace mutatis
