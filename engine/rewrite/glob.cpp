#include "engine/rewrite/glob.h"

#include <fnmatch.h>

#include "engine/core/text.h"

namespace mutatis {
namespace {

std::vector<std::string> names_along(std::string_view path) {
  const std::vector<std::string_view> names = split(path, '/');
  return {names.begin(), names.end()};
}

/// For each count of leading names, from 0 to all, whether the parts match just those.
std::vector<bool> matched_depths(const std::vector<std::string>& parts,
                                 const std::vector<std::string>& names) {
  std::vector<bool> reached(names.size() + 1);
  reached[0] = true;
  for (const std::string& part : parts) {
    if (part == "**") {
      std::fill(std::find(reached.begin(), reached.end(), true), reached.end(), true);
      continue;
    }
    for (std::size_t depth = names.size(); depth > 0; --depth) {
      reached[depth] = reached[depth - 1] && fnmatch(part.c_str(), names[depth - 1].c_str(), 0) == 0;
    }
    reached[0] = false;
  }
  return reached;
}

}  // namespace

GlobSet::GlobSet(const std::vector<std::string>& globs, const Location& location) {
  for (const std::string& glob : globs) add(glob, location);
}

void GlobSet::add(std::string_view glob, const Location& location) {
  constexpr std::size_t most_patterns = 10'000;
  if (patterns_.size() == most_patterns) fail(location, "more than {} globs", most_patterns);
  const std::size_t close = glob.find('}');
  const std::size_t open = glob.substr(0, close).rfind('{');
  if (close != glob.npos && open != glob.npos && contains(glob.substr(open, close - open), ',')) {
    for (const std::string_view choice : split(glob.substr(open + 1, close - open - 1), ',')) {
      add(fmt::format("{}{}{}", glob.substr(0, open), choice, glob.substr(close + 1)), location);
    }
    return;
  }

  Pattern pattern{.excludes = glob.starts_with('!'), .only_folders = glob.ends_with('/')};
  if (pattern.excludes) glob.remove_prefix(1);
  if (pattern.only_folders) glob.remove_suffix(1);
  if (glob.empty()) fail(location, "a glob is empty");
  if (!contains(glob, '/')) pattern.parts.emplace_back("**");
  for (const std::string_view part : split(glob, '/')) {
    if (!part.empty() && part != ".") pattern.parts.emplace_back(part);
  }
  // `folder/**` is all that the folder holds, which is what `folder/` selects.
  if (glob.ends_with("/**") && pattern.parts.size() > 1) {
    pattern.parts.pop_back();
    pattern.only_folders = true;
  }
  has_inclusion_ |= !pattern.excludes;
  patterns_.push_back(std::move(pattern));
}

bool GlobSet::selects(std::string_view relative_path) const {
  if (patterns_.empty()) return true;
  const std::vector<std::string> names = names_along(relative_path);
  bool selected = !has_inclusion_;
  for (const Pattern& pattern : patterns_) {
    const std::vector<bool> depths = matched_depths(pattern.parts, names);
    const bool folder = std::find(depths.begin(), depths.end() - 1, true) != depths.end() - 1;
    if (folder && pattern.excludes) return false;
    if (folder || (depths.back() && !pattern.only_folders)) selected = !pattern.excludes;
  }
  return selected;
}

bool GlobSet::excludes_folder(std::string_view relative_path) const {
  return std::ranges::any_of(patterns_, [&](const Pattern& pattern) -> bool {
    return pattern.excludes && matched_depths(pattern.parts, names_along(relative_path)).back();
  });
}

}  // namespace mutatis
