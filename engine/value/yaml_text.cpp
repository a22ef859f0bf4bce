#include "engine/value/yaml_text.h"

#include <utf8proc.h>

#include "engine/core/text.h"
#include "engine/value/scalar.h"

// yaml-cpp's emitter is no use here: it leaves the texts `yes`, `017` and `8:00:00` unquoted.
namespace mutatis {
namespace {

/// Whether YAML refuses a character, or takes it for a line break, unless it is escaped.
bool needs_yaml_escape(utf8proc_int32_t code) {
  return code < ' ' || (code >= 0x7f && code <= 0x9f) || code == 0x2028 || code == 0x2029 || code == 0xfeff ||
         code == 0xfffe || code == 0xffff;
}

/// The inside of a double-quoted scalar.
std::string yaml_escaped(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    utf8proc_int32_t code = 0;
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    const utf8proc_ssize_t size = utf8proc_iterate(bytes, std::ssize(text), &code);
    if (size < 1) fail({}, "YAML cannot hold the text after '{}', which is not UTF-8", escaped);
    if (const std::size_t named = std::string_view("\"\\\n\r\t").find(text[0]); named < 5) {
      escaped += {'\\', "\"\\nrt"[named]};
    } else if (needs_yaml_escape(code)) {
      escaped += fmt::format("\\u{:04x}", code);
    } else {
      escaped += text.substr(0, size);
    }
    text.remove_prefix(size);
  }
  return escaped;
}

/// Such as `8:00:00`, which PyYAML reads as 28800.
bool looks_sexagesimal(std::string_view text) {
  return contains(text, ':') && text.find_first_not_of("0123456789:_.", 1) == std::string_view::npos;
}

bool can_be_plain(std::string_view text, bool in_flow) {
  if (pyyaml_scalar(text).kind != Kind::text || looks_sexagesimal(text) || text == "=" || text == "<<")
    return false;
  if (contains("?:,[]{}#&*!|>'\"%@`", text[0]) || trim(text) != text || text.ends_with(':')) return false;
  for (const std::string_view start : {"- ", "---", "..."}) {
    if (text.starts_with(start)) return false;
  }
  if (in_flow && text.find_first_of(",[]{}?:") != std::string_view::npos) return false;
  return text != "-" && text.find(": ") == std::string_view::npos &&
         text.find(" #") == std::string_view::npos;
}

std::string yaml_string(const Value& value, bool in_flow) {
  const std::string escaped = yaml_escaped(value.text);
  const bool is_bare = escaped.size() == value.text.size();
  if (is_bare && !value.quoted && can_be_plain(value.text, in_flow)) return value.text;
  return is_bare && !contains(escaped, '\'') ? "'" + escaped + "'" : '"' + escaped + '"';
}

std::string yaml_number(const Value& number) {
  std::string text = number.text;
  // JSON and sweeps have spellings that PyYAML reads otherwise.
  if (const Value reread = pyyaml_scalar(text); reread.kind != Kind::number || reread.octal != number.octal) {
    if (text == "NaN") return ".nan";
    const std::optional<std::string> portable = portable_number(number);
    if (!portable) return "'" + text + "'";
    text = *portable;
  }
  const std::size_t exponent = text.find_first_of("eE");
  if (exponent == std::string::npos || contains(text, 'x')) return text;
  if (is_digit(text[exponent + 1])) text.insert(exponent + 1, "+");
  if (!contains(text, '.')) text.insert(exponent, ".0");
  return text;
}

std::string with_tag(const Value& value, std::string text) {
  return value.tag.empty() ? std::move(text) : value.tag + " " + text;
}

std::string yaml_scalar(const Value& value, bool in_flow) {
  if (value.kind == Kind::text) return with_tag(value, yaml_string(value, in_flow));
  if (value.kind == Kind::number) return yaml_number(value);
  return value.text.empty() ? "null" : value.text;
}

class YamlWriter {
 public:
  explicit YamlWriter(bool explain) : explain_(explain) {}

  std::string write(const Value& root) {
    write_value(root, 0, true);
    return std::move(out_);
  }

 private:
  /// Writes a value after `key:` or, where its first line may share this one, after `- `.
  void write_value(const Value& value, std::size_t indent, bool shares_line) {
    if (const std::optional<std::string> text = on_one_line(value)) {
      out_.append(shares_line ? "" : " ").append(*text);
      return end_line(value);
    }
    if (!value.tag.empty()) {
      out_.append(shares_line ? "" : " ").append(value.tag);
      end_line(value);
    } else if (!shares_line) {
      out_ += '\n';
    }
    for (const Value& item : value.items) {
      start_line(indent).append("- ");
      write_value(item, indent + 2, true);
    }
    for (const auto& [key, item] : value.entries) {
      write_key(key, indent);
      write_value(item, indent + 2, false);
    }
  }

  void write_key(const Value& key, std::size_t indent) {
    constexpr std::size_t longest_simple_key = 1000;
    const std::string text = yaml_scalar(key, false);
    if (text.size() > longest_simple_key) {
      start_line(indent).append("? ").append(text).append("\n");
      start_line(indent) += ':';
    } else {
      start_line(indent).append(text) += ':';
    }
  }

  /// The text of a scalar, an empty map, or a short list of scalars from one source.
  std::optional<std::string> on_one_line(const Value& value) const {
    constexpr std::size_t longest_flow_list = 80;
    if (value.is_scalar()) return yaml_scalar(value, false);
    if (value.is_map()) return value.entries.empty() ? std::optional(with_tag(value, "{}")) : std::nullopt;
    std::string text;
    for (const Value& item : value.items) {
      if (!item.is_scalar() || (explain_ && item.location.source() != value.location.source())) return {};
      text.append(text.empty() ? "" : ", ").append(yaml_scalar(item, true));
      if (text.size() > longest_flow_list) return {};
    }
    return with_tag(value, "[" + text + "]");
  }

  std::string& start_line(std::size_t indent) { return out_.append(out_.ends_with('\n') ? indent : 0, ' '); }

  void end_line(const Value& value) {
    constexpr std::size_t comment_column = 48;
    if (explain_) {
      const std::size_t width = out_.size() - (out_.rfind('\n') + 1);
      out_.append(comment_column - std::min(width, comment_column - 2), ' ');
      out_.append("# ").append(yaml_escaped(value.location.at(value.location.line()).str()));
    }
    out_ += '\n';
  }

  bool explain_;
  std::string out_;
};

}  // namespace

std::string yaml_text(const Value& value) { return YamlWriter(false).write(value); }

std::string explained_yaml_text(const Value& value) { return YamlWriter(true).write(value); }

}  // namespace mutatis
