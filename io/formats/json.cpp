#include "io/formats/json.h"

#include "engine/core/limits.h"
#include "engine/core/text.h"
#include "engine/value/number.h"
#include "io/formats/json_reader.h"

namespace mutatis {

std::string padded(std::string text) {
  text.reserve(text.size() + simdjson::SIMDJSON_PADDING);
  return text;
}

JsonReader::Node JsonReader::begin(std::string_view part) {
  part_ = trim(part);
  if (part_.empty()) fail(source_, "the file is empty");
  if (!contains("[{", part_[0]))
    fail(location_of(part_.data()), "expected JSON that starts with '[' or '{{'");
  const auto error =
      parser_.iterate(part_.data(), part_.size(), part_.size() + simdjson::SIMDJSON_PADDING).get(document_);
  if (error) fail_in_strings(error);
  // On-Demand reads past the end of a document whose brackets do not close.
  if (part_.back() != (part_[0] == '[' ? ']' : '}')) {
    fail(location_of(&part_.back()), "broken JSON: it does not end with the bracket that closes it");
  }
  return checked(document_.get_value());
}

void JsonReader::end() {
  const char* rest = nullptr;
  if (!document_.current_location().get(rest))
    fail(location_of(rest), "broken JSON: more follows the document");
}

Cell JsonReader::scalar(Node& node) {
  const std::string_view token = trim(node.raw_json_token());
  if (token.starts_with('"')) {
    const std::string_view plain = plain_string_at(token.data() + 1);
    if (plain.data()) {
      // Reading it keeps On-Demand from skipping `"a": "b": 1` as if the string were a key.
      checked(node.get_raw_json_string());
      return {Kind::text, plain, true};
    }
    return {Kind::text, checked(node.get_string()), true};
  }
  if (is_json_number(token) || token == "NaN" || token == "Infinity" || token == "-Infinity")
    return {Kind::number, token};
  if (token == "true" || token == "false") return {Kind::boolean, token};
  if (token == "null") return {Kind::null, token};
  constexpr std::size_t most_shown = 40;
  fail(location_of(token.data()), "broken JSON: '{}' is not a value", token.substr(0, most_shown));
}

Value JsonReader::tree(Node& node, unsigned depth) {
  const Location location = location_of(node);
  Value value;
  if (!is_list(node) && !is_map(node)) {
    value = scalar(node).to_value();
  } else if (depth >= limits::nesting) {
    fail(location, "nested more than {} deep", limits::nesting);
  } else if (is_list(node)) {
    value.kind = Kind::list;
    each_item(node, [&](Node item) { value.items.push_back(tree(item, depth + 1)); });
  } else {
    value.kind = Kind::map;
    each_member(node, [&](std::string_view name, Node member) {
      Value key = Value::of(Kind::text, name, location_of(member));
      value.entries.push_back({std::move(key), tree(member, depth + 1)});
    });
  }
  value.location = location;
  return value;
}

Location JsonReader::location_of(const char* place) {
  const std::size_t offset = std::min<std::size_t>(place - text_.data(), text_.size());
  if (offset < last_offset_) return source_.at_offset(text_, offset);
  last_place_ = last_place_.at_offset(text_.substr(last_offset_), offset - last_offset_);
  last_offset_ = offset;
  return last_place_;
}

void JsonReader::fail_syntax(simdjson::error_code error) {
  const char* place = nullptr;
  if (document_.current_location().get(place)) place = &part_.back();
  fail(location_of(place), "broken JSON: {}",
       error == simdjson::STRING_ERROR ? "a string has a bad escape"
                                       : "a comma, colon, quote or bracket is missing or out of place");
}

/// simdjson's first pass gives no position, but what it refuses shows within one line.
void JsonReader::fail_in_strings(simdjson::error_code error) {
  for (const std::string_view line : split(part_, '\n')) {
    if (trim(line).empty()) continue;
    const auto own =
        parser_.iterate(line.data(), line.size(), line.size() + simdjson::SIMDJSON_PADDING).error();
    if (!own) continue;
    fail(source_.at(location_of(line.data()).line()), "broken JSON: {}",
         own == simdjson::UTF8_ERROR        ? "this line is not UTF-8"
         : own == simdjson::UNESCAPED_CHARS ? "a string is unclosed, or holds a tab or control character"
                                            : "a string is unclosed");
  }
  fail(source_, "broken JSON: {}", simdjson::error_message(error));
}

Value parse_json(std::string_view text, const Location& source) {
  const std::string copy = padded(std::string(text));
  JsonReader reader(copy, source);
  JsonReader::Node root = reader.begin(copy);
  Value value = reader.tree(root, 0);
  reader.end();
  return value;
}

}  // namespace mutatis
