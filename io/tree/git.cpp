#include "io/tree/git.h"

#include <cerrno>
#include <csignal>
#include <cstring>

#include <spawn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "io/tree/paths.h"

namespace mutatis {
namespace {

[[noreturn]] void fail_git(const std::string& top, std::string_view reason) {
  fail(Location(shown_path(top)),
       "git cannot list this work tree: {}\n--no-ignore takes every file without git", reason);
}

std::string read_from_start(const Descriptor& file) {
  lseek(file.get(), 0, SEEK_SET);
  return read_all(file.get(), "git");
}

}  // namespace

std::optional<std::string> work_tree_of(const std::string& folder) {
  for (std::string_view top = folder;; top = parent_of(top)) {
    if (access(join_path(top, ".git").c_str(), F_OK) == 0) return std::string(top);
    if (top == "/") return std::nullopt;
  }
}

std::string git_folder_of(const std::string& top) {
  std::string path = join_path(top, ".git");
  struct stat status {};
  if (stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode)) return path;
  // In a submodule or a linked work tree, the file names the folder.
  constexpr std::string_view label = "gitdir: ";
  const std::string text = read_file(path);
  if (!text.starts_with(label)) fail(Location(path), "this names no git folder");
  return real_path(path_beside(path, trim(std::string_view(text).substr(label.size()))));
}

// The output goes to memory files and not to pipes, so git never waits for us.
GitCommand::GitCommand(const std::string& top, std::vector<std::string> arguments)
    : top_(top), output_(memfd_create("git", MFD_CLOEXEC)), errors_(memfd_create("git", MFD_CLOEXEC)) {
  if (!output_ || !errors_) fail_errno("git", "run");
  // A repository's config could name any program as its file system monitor.
  arguments.insert(arguments.begin(), {"git", "-C", top, "-c", "core.fsmonitor=false"});
  std::vector<char*> words;
  words.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output_.get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors_.get(), STDERR_FILENO);
  const int error = posix_spawnp(&process_, "git", &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) fail_git(top, std::strerror(error));
}

GitCommand::~GitCommand() {
  if (process_ == 0) return;
  kill(process_, SIGTERM);
  waitpid(process_, nullptr, 0);
}

int GitCommand::wait(int highest_status) {
  int status = 0;
  const pid_t process = std::exchange(process_, 0);
  while (waitpid(process, &status, 0) < 0) {
    if (errno != EINTR) fail_errno("git", "wait for");
  }
  if (!WIFEXITED(status)) fail_git(top_, "it was interrupted");
  if (WEXITSTATUS(status) > highest_status) fail_git(top_, trim(read_from_start(errors_)));
  return WEXITSTATUS(status);
}

std::string GitCommand::output() {
  wait(0);
  return read_from_start(output_);
}

bool GitCommand::says_yes() { return wait(1) == 0; }

}  // namespace mutatis
