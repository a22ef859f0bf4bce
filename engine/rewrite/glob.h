#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/core/error.h"

namespace mutatis {

/// Patterns in `.gitignore` syntax, plus `{a,b}`, that select files. `!` excludes.
class GlobSet {
 public:
  GlobSet() = default;
  GlobSet(const std::vector<std::string>& globs, const Location& location);

  /// The last pattern that matches decides, except that nothing leaves an excluded folder. A path that
  /// none matches is selected only if every pattern is an exclusion.
  bool selects(std::string_view relative_path) const;
  /// Whether nothing in this folder can be selected, so that a walk may pass it by.
  bool excludes_folder(std::string_view relative_path) const;

  bool operator==(const GlobSet&) const = default;

 private:
  struct Pattern {
    std::vector<std::string> parts;
    bool excludes = false;
    bool only_folders = false;
    bool operator==(const Pattern&) const = default;
  };

  void add(std::string_view glob, const Location& location);

  std::vector<Pattern> patterns_;
  bool has_inclusion_ = false;
};

}  // namespace mutatis
