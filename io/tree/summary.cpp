#include <map>
#include <utility>

#include "engine/core/text.h"
#include "io/tree/rewrite.h"

namespace mutatis {

void RewriteSummary::add(RewriteSummary other) {
  files_read += other.files_read;
  bytes_read += other.bytes_read;
  files_changed += other.files_changed;
  edits += other.edits;
  renames += other.renames;
  files_copied += other.files_copied;
  files_current += other.files_current;
  hard_links_detached += other.hard_links_detached;
  std::ranges::move(other.skipped, std::back_inserter(skipped));
}

std::string RewriteSummary::str(RewriteRequest::Action action) const {
  using enum RewriteRequest::Action;
  std::string work = counted(edits, "edit");
  if (renames > 0) work += ", " + counted(renames, "rename");
  std::string line;
  if (action == copy) {
    line = fmt::format("Wrote {}: {}", counted(files_copied, "file"), files_changed > 0 ? work : "no match");
    if (files_current > 0) line += fmt::format("; {} already up to date", files_current);
  } else if (files_changed == 0) {
    line = "No match in " + counted(files_read, "file");
  } else {
    line = fmt::format("{} {}: {}", action == write ? "Changed" : "Would change",
                       counted(files_changed, "file"), work);
  }
  if (hard_links_detached > 0) line += "; detached " + counted(hard_links_detached, "hard-linked file");

  std::map<std::string_view, std::uint64_t> reasons;
  for (const Skipped& file : skipped) ++reasons[file.reason];
  std::string_view separator = "; skipped ";
  for (const auto& [reason, count] : reasons) {
    line.append(std::exchange(separator, ", ")).append(counted(count, reason));
  }
  return line;
}

}  // namespace mutatis
