#pragma once

#include <string_view>
#include <vector>

#include "engine/core/error.h"

namespace mutatis {

/// Refuses broken syntax, a second document, an alias inside its own anchor, and input that would be past
/// the limits once its aliases were expanded. Nothing is expanded to find that out.
/// Returns, for each anchor in the order of the text, whether an alias uses it.
///
/// yaml-cpp cannot do this: it lets an open quote swallow the file, reads a last line `b:2` as a key,
/// and never returns from a lone comma. libyaml, which is PyYAML's parser in C, refuses them all.
std::vector<bool> check_yaml(std::string_view text, const Location& source);

}  // namespace mutatis
