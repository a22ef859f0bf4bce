#pragma once

#include <string>
#include <vector>

#include "cli/subcommand.h"

/// Completion scripts. Each offers commands, flags and their choices, and else file names.
namespace mutatis::cli {

std::string bash_completions(const std::vector<Subcommand>& commands);
std::string zsh_completions(const std::vector<Subcommand>& commands);
std::string fish_completions(const std::vector<Subcommand>& commands);

}  // namespace mutatis::cli
