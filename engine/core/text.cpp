#include "engine/core/text.h"

#include <fmt/core.h>
#include <utf8proc.h>

namespace mutatis {

std::string to_lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = to_lower(c);
  return result;
}

std::string to_upper(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = to_upper(c);
  return result;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    pieces.push_back(text.substr(0, end));
  }
  return pieces;
}

std::vector<std::string> comma_items(const std::vector<std::string>& texts) {
  std::vector<std::string> items;
  for (const std::string& text : texts) {
    for (const std::string_view item : split(text, ',')) items.emplace_back(trim(item));
  }
  return items;
}

std::string backslashed(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char c : text) escaped.append(contains(special, c), '\\') += c;
  return escaped;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void append_json_string(std::string& out, std::string_view text) {
  out.append(1, '"').append(text);
  escape_json_tail(out, out.size() - text.size());
  out += '"';
}

void escape_json_tail(std::string& out, std::size_t start) {
  const auto needs_care = [](char c) { return c < ' ' || !is_ascii(c) || c == '"' || c == '\\'; };
  if (std::ranges::none_of(std::string_view(out).substr(start), needs_care)) return;
  const std::string tail = out.substr(start);
  std::string_view text = tail;
  out.resize(start);
  while (true) {
    const std::size_t plain = std::ranges::find_if(text, needs_care) - text.begin();
    out += text.substr(0, plain);
    text.remove_prefix(plain);
    if (text.empty()) break;
    utf8proc_int32_t code = 0;
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    const utf8proc_ssize_t size = utf8proc_iterate(bytes, std::ssize(text), &code);
    if (size > 1) {
      out += text.substr(0, size);
    } else if (const std::size_t named = std::string_view("\"\\\n\r\t").find(text[0]); named < 5) {
      out += {'\\', "\"\\nrt"[named]};
    } else {
      // A byte that is not UTF-8 becomes a lone surrogate, which Python's os.fsencode turns back.
      out += fmt::format("\\u{:04x}", size == 1 ? bytes[0] : 0xdc00 + bytes[0]);
    }
    text.remove_prefix(std::max<utf8proc_ssize_t>(size, 1));
  }
}

}  // namespace mutatis
