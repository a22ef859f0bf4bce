#pragma once

#include <cstddef>
#include <string_view>

namespace mutatis {

/// Edits that turn `a` into `b`, whatever their case. A swap of neighbours counts as one.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// Whether `typed` is so near to `name` that it can hardly be meant as another word.
bool is_slip_from(std::string_view name, std::string_view typed);

}  // namespace mutatis
