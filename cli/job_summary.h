#pragma once

#include <string>

#include "io/jobs/survey.h"

/// How run, submit and status speak of jobs.
namespace mutatis::cli {

/// `3 done, 1 failed`, without the states that no job is in.
std::string counts_in_words(const JobTally& tally);

/// A line for each failure that was kept, with its reason and its log, and one for the rest.
std::string failure_lines(const JobTally& tally);

}  // namespace mutatis::cli
