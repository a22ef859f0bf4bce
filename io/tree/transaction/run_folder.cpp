#include "io/tree/transaction/run_folder.h"

#include <sys/xattr.h>

#include "engine/core/error.h"
#include "io/system/paths.h"

namespace mutatis {

std::string RunFolder::path_of(std::string_view name) const { return join_path(path_, name); }

void RunFolder::make() {
  const std::lock_guard lock(mutex_);
  if (made_) return;
  if (!disk_.make_folder(path_, 0700)) fail_on(path_, "create");
  made_ = true;
  // Staged files must not inherit access that their originals lack. Usually there is nothing to remove.
  removexattr(path_.c_str(), "system.posix_acl_default");
}

std::string RunFolder::new_name(unsigned thread) {
  constexpr std::size_t names_per_subfolder = 64;
  Subfolder& subfolder = subfolders_[thread].value;
  if (subfolder.names_left == 0) {
    make();
    const std::size_t number = subfolders_made_++;
    const std::string path = path_of(std::to_string(number));
    if (!disk_.make_folder(path, 0700)) fail_on(path, "create");
    subfolder = {number, names_per_subfolder};
  }
  return fmt::format("{}/{}", subfolder.number, names_per_subfolder - subfolder.names_left--);
}

}  // namespace mutatis
