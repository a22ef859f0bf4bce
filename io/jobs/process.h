#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

namespace mutatis {

/// A program to start. Its argv[0] is looked up on the PATH.
struct Spawn {
  std::vector<std::string> argv;
  /// `NAME=value` sets a variable on top of ours, and a bare `NAME` removes one.
  std::vector<std::string> environment;
  /// Where its streams go. -1 is /dev/null.
  int input = -1;
  int output = -1;
  int errors = -1;
  /// The process group to join, or 0 for a new one.
  std::optional<pid_t> group;

  /// The new process, or -1 with errno set.
  pid_t start() const;
};

/// Waits for a child, and gives its status as waitpid does.
int wait_for(pid_t child);

/// `exit 3`, or `killed by SIGSEGV`.
std::string describe_ending(int status);

struct ProgramOutput {
  bool succeeded = false;
  std::string output;
  /// Also says why, if it could not be started.
  std::string errors;
};

/// Runs a program to its end.
ProgramOutput capture(std::vector<std::string> argv, std::vector<std::string> environment = {});

}  // namespace mutatis
