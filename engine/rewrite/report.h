#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/rewrite/replacer.h"

namespace mutatis {

/// A file that a run left alone, and why.
struct Skipped {
  std::string path;
  std::string_view reason;
};

/// What a run does to each distinct identifier. Each thread fills one, and they are merged at the end.
class Report {
 public:
  /// `matches` must have been found with `wants_sightings`.
  void add(SourceText& source, const Matches& matches, const Spliced& spliced);
  void note_used(const Matches& matches);
  void merge(const Report& other);

  /// Renamed identifiers and near misses, the commonest first, then unused rules and skipped files.
  std::string str(const Matcher& matcher, const std::vector<Skipped>& skipped, bool json) const;

 private:
  /// A key is the old name, a NUL and the new name.
  std::unordered_map<std::string, std::uint64_t> renamed_;
  std::unordered_map<std::string, std::uint64_t> near_misses_;
  std::vector<bool> used_;
};

/// A JSON line for each edit, with its line and its column in bytes.
void append_json_edits(std::string& out, std::string_view path, const Spliced& spliced);

/// A JSON line for a `rename` of a path, or for a `link` that gets another target.
void append_json_change(std::string& out, std::string_view kind, std::string_view path, std::string_view from,
                        std::string_view to);

}  // namespace mutatis
