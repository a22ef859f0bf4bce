#pragma once

#include <string>
#include <string_view>

#include "engine/value/value.h"

namespace mutatis {

/// What unquoted scalars mean.
enum class YamlScalars {
  /// As kind_of_plain says, with `~` and nothing as null: `no` and `0x10` are text. For sweeps and rules.
  minimal,
  /// As PyYAML reads them, except that `1e-3` is a number and `8:00:00` is text. For configs.
  pyyaml,
};

/// One YAML document, with aliases and `<<` resolved. A repeated key keeps its last value, with a warning.
/// Broken syntax, a second document and input past the limits are located errors.
Value parse_yaml(std::string_view text, const Location& source, YamlScalars scalars, const Warn& warn);

}  // namespace mutatis
