#include "engine/value/json_text.h"

#include "engine/core/text.h"
#include "engine/value/scalar.h"

namespace mutatis {
namespace {

class JsonWriter {
 public:
  JsonWriter(std::string& out, bool indented) : out_(out), indented_(indented) {}

  void write(const Value& value) {
    if (value.is_map() || !value.tag.empty()) return write_object(value);
    write_untagged(value);
  }

 private:
  void write_untagged(const Value& value) {
    if (value.is_list()) return write_array(value.items);
    if (value.is_null()) {
      out_ += "null";
    } else if (value.kind == Kind::boolean) {
      out_ += is_true(value.text) ? "true" : "false";
    } else if (const auto number = value.kind == Kind::number ? portable_number(value) : std::nullopt) {
      out_ += *number;
    } else {
      append_json_string(out_, value.text);
    }
  }

  void write_array(const std::vector<Value>& items) {
    const bool one_line = !indented_ || std::ranges::all_of(items, &Value::is_scalar);
    out_ += '[';
    ++depth_;
    for (const Value& item : items) {
      if (&item != items.data()) out_ += indented_ && one_line ? ", " : ",";
      if (!one_line) break_line();
      write(item);
    }
    --depth_;
    if (!one_line) break_line();
    out_ += ']';
  }

  void write_object(const Value& value) {
    out_ += '{';
    ++depth_;
    if (!value.tag.empty()) {
      write_key("_tag_");
      append_json_string(out_, value.tag);
    }
    if (!value.is_map()) {
      write_key("_value_");
      write_untagged(value);
    }
    for (const auto& [key, item] : value.entries) {
      write_key(key.text);
      write(item);
    }
    --depth_;
    if (out_.back() != '{') break_line();
    out_ += '}';
  }

  void write_key(std::string_view key) {
    if (out_.back() != '{') out_ += ',';
    break_line();
    append_json_string(out_, key);
    out_ += indented_ ? ": " : ":";
  }

  void break_line() {
    if (indented_) out_.append("\n").append(2 * depth_, ' ');
  }

  std::string& out_;
  bool indented_;
  std::size_t depth_ = 0;
};

}  // namespace

void append_json(std::string& out, const Value& value) { JsonWriter(out, false).write(value); }

std::string indented_json(const Value& value) {
  std::string text;
  JsonWriter(text, true).write(value);
  return text += '\n';
}

}  // namespace mutatis
