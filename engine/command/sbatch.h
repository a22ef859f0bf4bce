#pragma once

#include <string>
#include <string_view>

#include "engine/core/error.h"

namespace mutatis {

/// The line `#SBATCH --option=value`, with its line break, from which sbatch reads exactly that value.
/// An empty value gives the bare option. Throws a located error for a name that no long option could have,
/// and for a value with a line break.
std::string sbatch_directive(std::string_view option, std::string_view value, const Location& location = {});

}  // namespace mutatis
