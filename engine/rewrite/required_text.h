#pragma once

#include <string>
#include <string_view>

namespace mutatis {

/// The longest ASCII text that every match of a valid PCRE2 pattern must hold, as far as a glance can tell.
/// Empty where there is none, or where the pattern has syntax that could change what its letters mean.
std::string required_text(std::string_view regex);

}  // namespace mutatis
