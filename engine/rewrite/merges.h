#pragma once

#include <string>
#include <utility>
#include <vector>

#include "engine/rewrite/replacer.h"

namespace mutatis {

/// An old name, and the name already in the text that it becomes.
using NameMerge = std::pair<std::string, std::string>;

/// The names that subword rules turn into ones that the text already uses, in order.
std::vector<NameMerge> find_merges(const Matcher& matcher, SourceText& source, const Spliced& spliced);

}  // namespace mutatis
