#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Paths as plain strings, which std::filesystem would take apart for every file. None ends in a slash but
/// `/`.
namespace mutatis {

/// Empty for a bare name.
constexpr std::string_view parent_of(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return path.substr(0, slash == path.npos ? 0 : slash + (slash == 0));
}

constexpr std::string_view name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

/// Whether `path` is the folder or lies below it.
constexpr bool is_within(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) &&
         (path.size() == folder.size() || path[folder.size()] == '/' || folder == "/");
}

std::string join_path(std::string_view folder, std::string_view name);

/// Absolute and without links. The end of the path need not exist.
std::string real_path(const std::string& path);

/// The way from an absolute folder to an absolute path.
std::string relative_path(std::string_view path, std::string_view folder);

/// An absolute path for a message: shortened if it lies below the current folder.
std::string shown_path(std::string_view path);

struct FolderItem {
  std::string name;
  /// One of readdir's DT_ constants, never DT_UNKNOWN.
  unsigned char type;
};

/// What a folder holds, in no order. False, with errno set, on failure.
bool read_folder(const std::string& folder, std::vector<FolderItem>& items);

}  // namespace mutatis
