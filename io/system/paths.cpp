#include "io/system/paths.h"

#include <cerrno>
#include <filesystem>
#include <memory>

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "engine/core/error.h"

namespace mutatis {

std::string join_path(std::string_view folder, std::string_view name) {
  std::string path;
  path.reserve(folder.size() + 1 + name.size());
  path += folder;
  if (!folder.empty() && !name.empty() && !folder.ends_with('/')) path += '/';
  return path += name;
}

std::string real_path(const std::string& path) {
  std::error_code error;
  std::string real = std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  if (error) fail(Location(path), "cannot resolve: {}", error.message());
  if (real.size() > 1 && real.ends_with('/')) real.pop_back();
  return real;
}

std::string relative_path(std::string_view path, std::string_view folder) {
  std::string up;
  for (; !is_within(path, folder); folder = parent_of(folder)) up = join_path(up, "..");
  path.remove_prefix(folder.size());
  const std::string way = join_path(up, path.substr(path.starts_with('/')));
  return way.empty() ? "." : way;
}

std::string shown_path(std::string_view path) {
  const int reason = errno;
  std::error_code gone;
  const std::string here = std::filesystem::current_path(gone);
  errno = reason;
  return !gone && is_within(path, here) ? relative_path(path, here) : std::string(path);
}

bool read_folder(const std::string& folder, std::vector<FolderItem>& items) {
  items.clear();
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(opendir(folder.c_str()), closedir);
  if (!stream) return false;
  while (true) {
    errno = 0;
    const dirent* entry = readdir(stream.get());
    if (!entry) return errno == 0;
    const std::string_view name = entry->d_name;
    if (name == "." || name == "..") continue;
    unsigned char type = entry->d_type;
    if (type == DT_UNKNOWN) {
      struct stat status {};
      if (fstatat(dirfd(stream.get()), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) return false;
      type = IFTODT(status.st_mode);
    }
    items.push_back({std::string(name), type});
  }
}

}  // namespace mutatis
