#include "io/tree/undo.h"

#include "cli/arguments.h"
#include "cli/terminal.h"
#include "engine/core/text.h"

namespace mutatis::cli {
namespace {

int run_undo(const Arguments& arguments) {
  arguments.allow_one_of({"force", "forget"});
  if (!arguments.operands().empty() || !arguments.rest().empty()) {
    fail({}, "undo takes no path; run it where the rewrite was run");
  }
  Disk disk;
  if (arguments.has("forget")) {
    say("Forgot " + counted(forget_runs(disk), "run"));
    return 0;
  }
  const Undone undone = undo_last_run(disk, arguments.pipeline(), arguments.has("force"), warn);
  say(undone.title.empty()
          ? "Cleared an unfinished run, which had changed nothing"
          : fmt::format("Undid {}: restored {}", undone.title, counted(undone.restored_files, "file")));
  return 0;
}

}  // namespace

Subcommand undo_command() {
  return {
      .name = "undo",
      .summary = "Take back the last 'rewrite --write'",
      .usage = {"[--force | --forget]"},
      .examples = {{"mutatis undo", "Restore every file and name; again, for the run before"},
                   {"mutatis undo --forget", "Free the space that the old files take"}},
      .details =
          "Run it where the rewrite was run, or anywhere in the same git work tree. The last five runs are "
          "kept. It also restores the tree after a run that was killed. If a file has been edited since the "
          "run, it changes nothing.",
      .flags = {{"force", "", "Undo even so, and lose those edits"},
                {"forget", "", "Delete the record of all runs, and undo nothing"},
                threads_flag,
                stats_flag},
      .run = run_undo};
}

}  // namespace mutatis::cli
