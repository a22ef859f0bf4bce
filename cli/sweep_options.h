#pragma once

#include <vector>

#include "cli/arguments.h"
#include "engine/sweep/jobs.h"

/// The options that sweep, run, submit and status share, so that the preview is what runs.
namespace mutatis::cli {

inline constexpr std::string_view sweep_usage = "[SOURCE...] [OPTION...] [-- COMMAND...]";

/// `own`, then the flags that describe a sweep, then selection_flags().
std::vector<Flag> with_sweep_flags(std::vector<Flag> own);
/// The flags that choose among jobs, then `--threads` and `--stats`.
std::vector<Flag> selection_flags();

Selection selection_from(const Arguments& arguments);

/// The sweep that the arguments describe, and its selected jobs.
struct LoadedSweep {
  explicit LoadedSweep(const Arguments& arguments);

  const Sweep sweep;
  const Jobs jobs;
};

}  // namespace mutatis::cli
