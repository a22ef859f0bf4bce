#pragma once

#include <string_view>

#include "engine/value/value.h"

/// Changing a config: by laying another over it, or at one dotted path such as `a.b.0.c`.
/// A path reaches into lists and tagged maps, and also finds keys that hold dots.
namespace mutatis {

/// Lays `over` on `base`. Maps merge deeply, with the base's keys first. Anything else, a tagged map, and a
/// map with `_inherited_: false` replace the old value whole. The markers of `over` are left out.
void merge(Value& base, Value over);

/// The value at a path, or nullptr.
const Value* find_path(const Value& root, std::string_view path);

/// The value at a path. An unknown path is an error at `named_at` that suggests the nearest.
const Value& value_at(const Value& root, std::string_view path, const Location& named_at);

/// Replaces the value at a path, which must exist unless it is written `+path`.
/// Where the old value is text, a new number or boolean becomes text too.
void override_at(Value& root, std::string_view path, Value value);

}  // namespace mutatis
