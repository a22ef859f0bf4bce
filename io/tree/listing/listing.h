#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "engine/rewrite/glob.h"

namespace mutatis {

/// Whether this name belongs to version control or to us, so that no run may enter or make it.
bool is_reserved_name(std::string_view name);

class GitLists;

/// A path that the user named.
struct Root {
  /// The named folder, or the one that holds the named file. Absolute, without links.
  std::string folder;
  /// The same, as the user would write it. Empty for the current folder.
  std::string shown;
  /// Empty if a folder was named.
  std::string file;
  /// The file was named through a link, which would break if it were renamed.
  bool through_link = false;
};

struct TreeEntry {
  /// Git does not say what a path is, so any of its paths may turn out to be something else than a file.
  enum class Kind : std::uint8_t { file, empty_folder, special };

  const Root* root = nullptr;
  /// Below the root's folder.
  std::string path;
  Kind kind = Kind::file;

  std::string absolute() const;
  std::string shown() const;
};

/// The files of a run, each once and in a fixed order: git's view inside a work tree, and else all of them.
class Listing {
 public:
  struct Options {
    bool no_ignore = false;
    /// The walk does not enter the folders that these exclude.
    GlobSet pruned;
  };

  /// A path that does not exist is an error.
  Listing(const std::vector<std::string>& paths, Options options);
  ~Listing();

  const std::vector<Root>& roots() const { return roots_; }

  bool next(TreeEntry& entry);
  /// Lists one more entry for next() to return later. False once all are listed.
  bool read_ahead();
  /// How many there are, or 0 until that is known.
  std::uint64_t total() const { return finished_ ? listed_ : 0; }

  /// How much of an entry's path is never renamed, being a named folder or a parent of one.
  std::size_t pinned_size(const TreeEntry& entry) const;

  class Source;

 private:
  void ask_git(const std::string& top, std::size_t first_root);
  std::unique_ptr<Source> open(std::size_t number);

  Options options_;
  std::vector<Root> roots_;
  std::set<std::string, std::less<>> pinned_;
  std::size_t next_root_ = 0;
  /// Serves the roots before `git_end_`.
  std::unique_ptr<GitLists> git_;
  std::size_t git_end_ = 0;
  std::unique_ptr<Source> source_;
  std::deque<TreeEntry> ahead_;
  /// Only kept where there are several roots, which may overlap.
  std::unordered_set<std::string> seen_;
  std::uint64_t listed_ = 0;
  bool finished_ = false;
};

}  // namespace mutatis
