#include "engine/value/number.h"

#include <cstdlib>
#include <string>

#include "engine/core/text.h"

namespace mutatis {

std::optional<Int128> parse_integer(std::string_view text) {
  constexpr std::size_t most_digits = 38;
  const bool negative = text.starts_with('-');
  text.remove_prefix(negative || text.starts_with('+'));
  if (text.empty() || text.size() > most_digits) return std::nullopt;
  Int128 number = 0;
  for (const char c : text) {
    if (!is_digit(c)) return std::nullopt;
    number = number * 10 + (c - '0');
  }
  return negative ? -number : number;
}

double parse_real(std::string_view text) {
  text.remove_prefix(text.starts_with('+'));
  const std::optional<double> number = parse_number<double>(text);
  return number ? *number : std::strtod(std::string(text).c_str(), nullptr);
}

bool is_json_number(std::string_view text) {
  const char* at = text.data();
  const char* const end = at + text.size();
  const auto skip = [&](char one, char other) { return at != end && (*at == one || *at == other) && ++at; };
  const auto skip_digits = [&] {
    const char* const begin = at;
    while (at != end && is_digit(*at)) ++at;
    return at != begin;
  };
  skip('-', '-');
  if (!skip('0', '0') && !skip_digits()) return false;
  if (skip('.', '.') && !skip_digits()) return false;
  if (!skip('e', 'E')) return at == end;
  skip('+', '-');
  return skip_digits() && at == end;
}

std::string_view format_decimal(Int128 digits, int scale, std::span<char> space) {
  char* const end = space.data() + space.size();
  const bool negative = digits < 0;
  auto magnitude = static_cast<unsigned __int128>(digits);
  if (negative) magnitude = -magnitude;
  // Dividing 128 bits is a call, and dividing 64 by a constant is a multiplication.
  const auto pop_digit = [&] {
    const auto rest = magnitude >> 64 != 0 ? magnitude / 10 : static_cast<std::uint64_t>(magnitude) / 10;
    const auto digit = static_cast<char>('0' + (magnitude - rest * 10));
    magnitude = rest;
    return digit;
  };
  char* begin = end;
  for (int place = 0; place < scale; ++place) {
    const char digit = pop_digit();
    if (digit != '0' || begin != end) *--begin = digit;
  }
  if (begin != end) *--begin = '.';
  do {
    *--begin = pop_digit();
  } while (magnitude != 0);
  if (negative) *--begin = '-';
  return {begin, end};
}

std::string_view format_real(double number, std::span<char> space) {
  constexpr int precision = 12;
  const double without_negative_zero = number + 0.0;
  const auto written = std::to_chars(space.data(), space.data() + space.size(), without_negative_zero,
                                     std::chars_format::general, precision);
  return {space.data(), written.ptr};
}

}  // namespace mutatis
