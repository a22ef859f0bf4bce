#pragma once

#include <string>

#include "engine/value/value.h"

namespace mutatis {

/// The Python expression that builds a value, on one line. Without tags it is a literal, as `repr` gives.
/// `!Node {type, args, module}` is the call `module.type(args)`, any other `!Name {a: 1}` is `Name(a=1)`,
/// and `!!python/tuple` is a tuple. Other tags, and names that are not identifiers, are located errors.
std::string python_text(const Value& value);

}  // namespace mutatis
