#pragma once

#include <string>
#include <vector>

#include "engine/core/error.h"
#include "io/tree/transaction/plan.h"

namespace mutatis {

/// What is to become of one file, link or empty folder.
struct Change {
  /// Absolute paths.
  std::string from;
  std::string to;
  /// The size of the folder in `from` that is never renamed or removed.
  std::size_t pinned = 0;
  bool is_folder = false;
  /// The staged new file. Empty if the old one only moves, or if a copy is already in place.
  std::string stored;
  /// The file that gives way: the one at `from`, or for a copy the one at `to`.
  Fingerprint before;
  Stamp seen;
  Fingerprint after;
  std::size_t variant = 0;
};

/// Orders changes in place into steps. Refuses two paths with one end, and any that would overwrite a file.
/// A new name is made before the old one is removed, wherever both can exist at once.
std::vector<Step> plan_moves(const std::vector<Change>& changes, const Warn& warn);

/// The same for copies, which leave their sources. With `overwrite`, a differing file is replaced.
std::vector<Step> plan_copies(const std::vector<Change>& changes, bool overwrite);

}  // namespace mutatis
