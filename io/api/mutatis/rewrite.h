#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "mutatis/common.h"

namespace mutatis {

/// Rules as `mutatis rewrite` takes them. From `header` on, each member is the option of that name,
/// with a list as its items.
struct RewriteRules {
  /// OLD and NEW.
  std::vector<std::pair<std::string, std::string>> pairs;
  /// Tables and YAML rule files.
  std::vector<std::string> files;
  bool header = false;
  std::optional<std::string> match;
  std::vector<std::string> prefix;
  std::vector<std::string> suffix;
  std::vector<std::string> keep;
  std::vector<std::string> scope;
  std::optional<bool> paths;
};

/// The files to rewrite.
struct SourceTree {
  std::vector<std::string> paths = {"."};
  std::vector<std::string> globs;
  bool no_ignore = false;
};

/// Where a converted copy goes.
struct TreeCopy {
  std::string out;
  /// Sweep sources. Each job is a copy, and fills the placeholders in NEW and in `out`.
  std::vector<std::string> each;
  /// Whether files that differ may be replaced.
  bool force = false;
};

struct RewriteCounts {
  std::uint64_t files_read = 0;
  std::uint64_t files_changed = 0;
  std::uint64_t edits = 0;
  std::uint64_t renames = 0;
};

/// Changes nothing. `sink` gets a diff that `git apply` takes, in order, but on any thread.
MUTATIS_API RewriteCounts diff_tree(const RewriteRules& rules, const SourceTree& tree,
                                    const std::function<void(std::string_view)>& sink,
                                    const Settings& settings = {});

/// Edits and renames in place: every file or none. The journal is that of the current folder.
MUTATIS_API RewriteCounts write_tree(const RewriteRules& rules, const SourceTree& tree = {},
                                     const Settings& settings = {});

/// Takes back the last write made from the current folder. `force` gives up edits made since.
MUTATIS_API void undo_write(bool force = false, const Settings& settings = {});

MUTATIS_API RewriteCounts copy_tree(const RewriteRules& rules, const SourceTree& tree, const TreeCopy& copy,
                                    const Settings& settings = {});

/// Rules compiled once, for many texts. Use one object on one thread at a time.
class MUTATIS_API TextRewriter {
 public:
  explicit TextRewriter(const RewriteRules& rules, const Settings& settings = {});
  TextRewriter(TextRewriter&& other) noexcept;
  TextRewriter& operator=(TextRewriter&& other) noexcept;
  ~TextRewriter();

  /// `name` gives the language, and is what globs see. The result lasts until the next call, and no longer
  /// than `text`.
  std::string_view rewrite(std::string_view text, std::string_view name = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace mutatis
