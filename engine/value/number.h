#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace mutatis {

using Int128 = __int128;

/// A whole decimal number with an optional sign, if it fits.
std::optional<Int128> parse_integer(std::string_view text);
/// A decimal number with an optional sign. What is too large is infinite.
double parse_real(std::string_view text);

/// Whether JSON spells a number so: `-0.5` and `1e3`, but not `.5`, `+1` or `010`.
bool is_json_number(std::string_view text);

// Each writes into `space`, which needs 80 bytes, and returns the part that it used.

/// `digits / 10^scale`, exactly and with no trailing zeros. The scale is at most 38.
std::string_view format_decimal(Int128 digits, int scale, std::span<char> space);
/// As printf's `%.12g`, which hides the noise of binary fractions.
std::string_view format_real(double number, std::span<char> space);

}  // namespace mutatis
