#include "io/tree/listing/git.h"

#include <cerrno>
#include <csignal>
#include <cstring>

#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "io/jobs/process.h"
#include "io/tree/paths.h"

namespace mutatis {
namespace {

[[noreturn]] void fail_git(const std::string& top, std::string_view reason) {
  fail(Location(shown_path(top)),
       "git cannot list this work tree: {}\n--no-ignore takes every file without git", reason);
}

std::string captured_text(const Descriptor& file) {
  lseek(file.get(), 0, SEEK_SET);
  return read_all(file.get(), "git");
}

std::vector<std::string> listing_arguments(const char* which, const std::vector<std::string>& folders) {
  std::vector<std::string> arguments = {"--literal-pathspecs", "ls-files", "-z", which,
                                        "--exclude-standard",  "--"};
  arguments.insert(arguments.end(), folders.begin(), folders.end());
  return arguments;
}

bool ignores_any_of(const std::string& top, const std::vector<std::string>& folders) {
  std::vector<std::string> arguments;
  for (const std::string& folder : folders) {
    if (folder != ".") arguments.push_back("./" + folder);
  }
  if (arguments.empty()) return false;
  arguments.insert(arguments.begin(), {"check-ignore", "--no-index"});
  return GitCommand(top, std::move(arguments)).says_yes();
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
  process_ = Spawn{.argv = std::move(arguments), .output = output_.get(), .errors = errors_.get()}.start();
  if (process_ < 0) fail_git(top, std::strerror(errno));
}

GitCommand::~GitCommand() {
  if (process_ == 0) return;
  kill(process_, SIGTERM);
  waitpid(process_, nullptr, 0);
}

int GitCommand::wait(int highest_status) {
  const int status = wait_for(std::exchange(process_, 0));
  if (!WIFEXITED(status)) fail_git(top_, describe_ending(status));
  if (WEXITSTATUS(status) > highest_status) fail_git(top_, trim(captured_text(errors_)));
  return WEXITSTATUS(status);
}

std::string GitCommand::output() {
  wait(0);
  return captured_text(output_);
}

bool GitCommand::says_yes() { return wait(1) == 0; }

GitLists::GitLists(const std::string& top, const std::vector<std::string>& folders)
    : top_(top),
      tracked_command_(top, listing_arguments("--cached", folders)),
      untracked_command_(top, listing_arguments("--others", folders)),
      ignores_any_(ignores_any_of(top, folders)) {}

std::string_view GitLists::tracked() {
  if (!tracked_) tracked_ = tracked_command_.output();
  return *tracked_;
}

std::string_view GitLists::untracked() {
  if (!untracked_) untracked_ = untracked_command_.output();
  return *untracked_;
}

bool GitLists::ignores(const std::string& folder) const {
  return ignores_any_ && ignores_any_of(top_, {folder});
}

}  // namespace mutatis
