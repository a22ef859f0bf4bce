#include "engine/command/sbatch.h"

#include <algorithm>

#include "engine/core/text.h"

namespace mutatis {

std::string sbatch_directive(std::string_view option, std::string_view value, const Location& location) {
  if (option.empty() || !is_letter(option[0]) ||
      !std::ranges::all_of(option, [](char c) { return is_alnum(c) || c == '-'; })) {
    fail(location, "'{}' is not the name of an sbatch option", option);
  }
  if (value.find_first_of(std::string_view("\n\r\0", 3)) != std::string_view::npos) {
    fail(location, "the value of the sbatch option '{}' must be one line", option);
  }
  if (value.empty()) return fmt::format("#SBATCH --{}\n", option);
  // sbatch is no shell. It expands nothing, ends a bare value at a blank or `#`, and takes a backslash as an
  // escape inside either kind of quotes.
  if (std::ranges::none_of(value, [](char c) { return is_space(c) || contains("#'\"\\", c); })) {
    return fmt::format("#SBATCH --{}={}\n", option, value);
  }
  std::string line = fmt::format("#SBATCH --{}=\"", option);
  line += backslashed(value, "\"\\");
  return line += "\"\n";
}

}  // namespace mutatis
