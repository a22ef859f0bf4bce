#pragma once

#include <string>

#include "engine/value/value.h"

namespace mutatis {

/// A YAML document that means the same to PyYAML and to us. Tags are kept, and scalars are as typed unless
/// PyYAML would misread them: `1e-3` gains a dot, `1.0e3` a sign, and `8:00:00` its quotes.
std::string yaml_text(const Value& value);

/// The same, with a comment beside each value that says where it came from.
std::string explained_yaml_text(const Value& value);

}  // namespace mutatis
