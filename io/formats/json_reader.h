#pragma once

#include <cstring>
#include <string>
#include <string_view>

#include <simdjson.h>

#include "engine/value/cell.h"

namespace mutatis {

/// simdjson's On-Demand parser, with the checks that it leaves out: depth, the spelling of numbers and
/// constants, and content after the document. Only json.cpp and json_records.cpp include this.
class JsonReader {
 public:
  using Node = simdjson::ondemand::value;
  using Member = simdjson::ondemand::field;

  /// `text` starts at `source`. It must be followed by simdjson's padding, and outlive the reader.
  JsonReader(std::string_view text, const Location& source)
      : text_(text), source_(source), last_place_(source) {}

  /// Starts on the list or map that is `part` of the text. Read all of it, and then call end().
  Node begin(std::string_view part);
  void end();

  static bool is_map(Node& node) { return node.raw_json_token().starts_with('{'); }
  static bool is_list(Node& node) { return node.raw_json_token().starts_with('['); }

  template <class Visit>
  void each_item(Node& list, Visit visit) {
    for (auto item : checked(list.get_array())) visit(checked(item));
  }
  /// `visit(name, node)`. The name lasts until the next begin().
  template <class Visit>
  void each_member(Node& map, Visit visit) {
    for (auto result : checked(map.get_object())) {
      // Used where it lies: copying it out would take a tenth of the whole parse.
      if (result.error()) fail_syntax(result.error());
      Member& member = result.value_unsafe();
      const char* const raw = member.key().raw();
      const std::string_view name = plain_string_at(raw);
      visit(name.data() ? name : checked(member.unescaped_key()), member.value());
    }
  }

  /// Its text lies in the source unless it had escapes, and then lasts until the next begin().
  Cell scalar(Node& node);
  Value tree(Node& node, unsigned depth);

  /// Cheap while the places asked for move forward.
  Location location_of(Node& node) { return location_of(node.raw_json_token().data()); }
  Location location_of(const char* place);

 private:
  /// The string that starts after a quote, or a null view if it has escapes.
  static std::string_view plain_string_at(const char* begin) {
    const char* const end = begin + std::strcspn(begin, "\"\\");
    return *end == '"' ? std::string_view(begin, end) : std::string_view();
  }

  template <class T>
  T checked(simdjson::simdjson_result<T> result) {
    if (result.error()) fail_syntax(result.error());
    return std::move(result).value_unsafe();
  }
  [[noreturn]] void fail_syntax(simdjson::error_code error);
  [[noreturn]] void fail_in_strings(simdjson::error_code error);

  std::string_view text_;
  Location source_;
  std::string_view part_;
  simdjson::ondemand::parser parser_;
  simdjson::ondemand::document document_;
  std::size_t last_offset_ = 0;
  Location last_place_;
};

/// `text`, with the spare capacity that JsonReader needs.
std::string padded(std::string text);

}  // namespace mutatis
