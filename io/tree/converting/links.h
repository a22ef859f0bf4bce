#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

namespace mutatis {

/// The renames of a run, for links to follow. All paths are absolute.
class Renames {
 public:
  /// Also records the folders above that are renamed along with it.
  void add(std::string_view from, std::string_view to);

  /// What a link should hold, once it has gone from `from` to `to`, to reach what it reached before.
  /// It keeps its spelling where it can, and an absolute target stays.
  std::string new_target(std::string_view from, std::string_view to, std::string_view target) const;

 private:
  std::string destination(const std::string& path) const;

  std::unordered_map<std::string, std::string> moves_;
};

}  // namespace mutatis
