#include "cli/subcommand.h"

#include "engine/core/text.h"

namespace mutatis::cli {

// Each is defined in commands/, in the file of its name.
Subcommand rewrite_command();
Subcommand undo_command();
Subcommand sweep_command();
Subcommand run_command();
Subcommand submit_command();
Subcommand status_command();
Subcommand config_command();
Subcommand launch_command();
Subcommand cvars_command();
Subcommand generate_command();

std::vector<std::string_view> Flag::choices() const {
  return contains(value, '|') ? split(value, '|') : std::vector<std::string_view>();
}

std::vector<Subcommand> subcommands() {
  std::vector<Subcommand> all = {rewrite_command(), undo_command(),    sweep_command(),  run_command(),
                                 submit_command(),  status_command(),  config_command(), launch_command(),
                                 cvars_command(),   generate_command()};
  for (Subcommand& command : all) command.flags.push_back(help_flag);
  return all;
}

}  // namespace mutatis::cli
