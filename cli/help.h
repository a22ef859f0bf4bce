#pragma once

#include <string>
#include <vector>

#include "cli/subcommand.h"

namespace mutatis::cli {

/// The text of `mutatis --help`.
std::string overview(const std::vector<Subcommand>& commands);

/// The text of `mutatis COMMAND --help`.
std::string help(const Subcommand& command);

/// The manual page of all commands, in roff.
std::string man_page(const std::vector<Subcommand>& commands);

}  // namespace mutatis::cli
