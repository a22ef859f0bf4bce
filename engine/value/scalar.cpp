#include "engine/value/scalar.h"

#include "engine/core/text.h"

namespace mutatis {
namespace {

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, text) != words.end();
}

std::string_view without_sign(std::string_view number) {
  return number.substr(number.starts_with('-') || number.starts_with('+'));
}

bool is_made_of(std::string_view text, std::string_view characters) {
  return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

std::string without_underscores(std::string_view text) {
  std::string digits(text);
  std::erase(digits, '_');
  return digits;
}

bool is_pyyaml_number(std::string_view text) {
  const std::string_view digits = without_sign(text);
  if (digits.starts_with('.')) {
    if (is_one_of(digits, {".inf", ".Inf", ".INF"}) || is_one_of(text, {".nan", ".NaN", ".NAN"})) return true;
    if (text.size() < 2 || !is_digit(text[1])) return false;
  } else if (digits.empty() || !is_digit(digits[0])) {
    return false;
  }
  if (digits.starts_with("0x")) return is_made_of(digits.substr(2), "0123456789abcdefABCDEF_");
  if (digits.starts_with("0b")) return is_made_of(digits.substr(2), "01_");
  if (is_made_of(digits, "0123456789_")) return digits[0] != '0' || is_made_of(digits, "01234567_");
  // Underscores may stand only in a number with a dot, and only before its exponent.
  const std::size_t grouped = contains(digits, '.') ? std::min(digits.find_first_of("eE"), digits.size()) : 0;
  return kind_of_plain(without_underscores(digits.substr(0, grouped)).append(digits.substr(grouped))) ==
         Kind::number;
}

std::optional<std::string> in_decimal(std::string_view digits, int base) {
  std::uint64_t number = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), number, base).ec != std::errc())
    return {};
  return std::to_string(number);
}

std::optional<std::string> portable_magnitude(std::string digits, bool octal) {
  if (digits.starts_with("0x")) return in_decimal(std::string_view(digits).substr(2), 16);
  if (digits.starts_with("0b")) return in_decimal(std::string_view(digits).substr(2), 2);
  if (octal) return in_decimal(digits, 8);
  if (contains(digits, 'f') || contains(digits, 'F')) return "1e999";
  if (contains(digits, 'n') || contains(digits, 'N')) return {};
  if (digits.size() > 1 && digits[0] == '0' && is_digit(digits[1])) {
    if (digits.find_first_of(".eE") == std::string::npos) return {};
    digits.erase(0, digits.find_first_not_of('0'));
  }
  if (digits.empty() || !is_digit(digits[0])) digits.insert(0, "0");
  const std::size_t dot = digits.find('.');
  if (dot != std::string::npos && !is_digit(digits[dot + 1])) digits.insert(dot + 1, "0");
  return digits;
}

}  // namespace

Value pyyaml_scalar(std::string_view text, const Location& location) {
  Value value = Value::of(Kind::text, text, location);
  if (is_pyyaml_number(text)) {
    const std::string_view digits = without_sign(text);
    value.kind = Kind::number;
    value.octal = digits[0] == '0' && is_made_of(digits.substr(1), "01234567_");
  } else if (is_one_of(text, {"", "~"})) {
    value.kind = Kind::null;
  } else if (is_one_of(text,
                       {"yes", "Yes", "YES", "no", "No", "NO", "on", "On", "ON", "off", "Off", "OFF"})) {
    value.kind = Kind::boolean;
  } else if (is_letter(text[0])) {
    value.kind = kind_of_plain(text);
  }
  return value;
}

std::optional<std::string> portable_number(const Value& number) {
  auto spelling = portable_magnitude(without_underscores(without_sign(number.text)), number.octal);
  if (spelling && number.text.starts_with('-')) spelling->insert(0, "-");
  return spelling;
}

}  // namespace mutatis
