#include "io/formats/yaml_check.h"

#include <algorithm>
#include <new>
#include <optional>
#include <string>
#include <unordered_map>

#include <yaml.h>

#include "engine/core/limits.h"
#include "engine/core/text.h"
#include "engine/value/value.h"

namespace mutatis {
namespace {

/// libyaml's events, one at a time.
class LibyamlEvents {
 public:
  LibyamlEvents(std::string_view text, const Location& source) : text_(text), source_(source) {
    if (!yaml_parser_initialize(&parser_)) throw std::bad_alloc();
    const char* bytes = text.empty() ? "" : text.data();
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(bytes), text.size());
  }
  LibyamlEvents(const LibyamlEvents&) = delete;
  LibyamlEvents& operator=(const LibyamlEvents&) = delete;
  ~LibyamlEvents() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  const yaml_event_t& next() {
    yaml_event_delete(&event_);
    if (!yaml_parser_parse(&parser_, &event_)) fail_syntax();
    return event_;
  }

  Location location() const { return place(event_.start_mark); }

 private:
  Location place(const yaml_mark_t& mark) const { return source_.at(mark.line + 1, mark.column + 1); }

  /// Names the causes of a syntax error that come with pasted text, which libyaml's message would hide.
  void fail_if_pasted() const {
    const std::vector<std::string_view> lines = split(text_, '\n');
    const std::size_t last = std::min(parser_.problem_mark.line, lines.size() - 1);
    if (lines[last].find('\t') < lines[last].find_first_not_of(" \t")) {
      fail(source_.at(last + 1, 1), "invalid YAML: indent with spaces, not tabs");
    }
    if (lines[last].starts_with("```"))
      fail(source_.at(last + 1, 1), "invalid YAML: remove this Markdown fence");
    for (std::size_t line = 0; line <= last; ++line) {
      if (lines[line].find(":\u00a0") == std::string_view::npos || trim(lines[line]).starts_with('#'))
        continue;
      fail(source_.at(line + 1), "invalid YAML: a no-break space (U+00A0) follows the colon; type a space");
    }
  }

  [[noreturn]] void fail_syntax() const {
    if (parser_.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
    if (parser_.error == YAML_READER_ERROR) {
      fail(source_.at_offset(text_, parser_.problem_offset), "not UTF-8 text: {}", parser_.problem);
    }
    fail_if_pasted();
    if (!parser_.context) fail(place(parser_.problem_mark), "invalid YAML: {}", parser_.problem);
    // A scanner's problem shows only after the token at fault, such as an open quote, has ended.
    const bool in_token = parser_.error == YAML_SCANNER_ERROR;
    fail(place(in_token ? parser_.context_mark : parser_.problem_mark), "invalid YAML: {} {}{}",
         parser_.problem, parser_.context,
         in_token ? "" : fmt::format(" from line {}", parser_.context_mark.line + 1));
  }

  std::string_view text_;
  Location source_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
};

class YamlChecker {
 public:
  YamlChecker(std::string_view text, const Location& source) : events_(text, source) {}

  YamlOutline check() {
    events_.next();
    if (events_.next().type == YAML_STREAM_END_EVENT) return {};
    measure(events_.next(), 0);
    events_.next();
    // Some people close a file with `---`, which opens an empty document.
    while (events_.next().type != YAML_STREAM_END_EVENT) {
      const Location start = events_.location();
      const yaml_event_t& root = events_.next();
      if (root.start_mark.index != root.end_mark.index || root.type != YAML_SCALAR_EVENT) {
        fail(start, "a second YAML document starts here, but a file may hold only one");
      }
      events_.next();
    }
    return std::move(outline_);
  }

 private:
  /// The size of a node with its aliases expanded.
  struct Extent {
    std::uint64_t nodes = 0;
    std::uint64_t bytes = 0;
    unsigned height = 0;
  };

  static const yaml_char_t* anchor_of(const yaml_event_t& event) {
    if (event.type == YAML_SCALAR_EVENT) return event.data.scalar.anchor;
    return event.type == YAML_MAPPING_START_EVENT ? event.data.mapping_start.anchor
                                                  : event.data.sequence_start.anchor;
  }

  /// Reads the node that `event` starts, inside `depth` collections, and returns its height.
  unsigned measure(const yaml_event_t& event, unsigned depth) {
    if (event.type == YAML_ALIAS_EVENT)
      return expand(reinterpret_cast<const char*>(event.data.alias.anchor), depth);
    const std::size_t number = anchored_.size();
    const auto* anchor = reinterpret_cast<const char*>(anchor_of(event));
    if (anchor) {
      anchor_numbers_[anchor] = number;
      anchored_.emplace_back();
      outline_.used_anchors.push_back(false);
    }
    const Extent before = total_;
    const unsigned height = measure_content(event, depth);
    if (anchor) anchored_[number] = {total_.nodes - before.nodes, total_.bytes - before.bytes, height};
    return height;
  }

  unsigned measure_content(const yaml_event_t& event, unsigned depth) {
    if (event.type == YAML_SCALAR_EVENT) {
      note_scalar(event);
      return count({1, event.data.scalar.length, 0}, depth);
    }
    outline_.events.push_back(event.type == YAML_MAPPING_START_EVENT ? YamlEvent::map : YamlEvent::list);
    count({1, 0, 1}, depth);
    unsigned tallest = 0;
    while (true) {
      const yaml_event_t& child = events_.next();
      if (child.type == YAML_SEQUENCE_END_EVENT || child.type == YAML_MAPPING_END_EVENT) break;
      tallest = std::max(tallest, measure(child, depth + 1));
    }
    outline_.events.push_back(YamlEvent::end);
    return tallest + 1;
  }

  void note_scalar(const yaml_event_t& event) {
    const auto& scalar = event.data.scalar;
    const std::string_view text(reinterpret_cast<const char*>(scalar.value), scalar.length);
    const bool is_simple =
        scalar.style == YAML_PLAIN_SCALAR_STYLE && event.start_mark.line == event.end_mark.line;
    if (!is_simple || text == "~" || kind_of_plain(text) == Kind::null)
      outline_.exact_texts.emplace(outline_.events.size(), text);
    outline_.events.push_back(YamlEvent::scalar);
  }

  unsigned expand(const std::string& name, unsigned depth) {
    const auto found = anchor_numbers_.find(name);
    if (found == anchor_numbers_.end()) {
      fail(events_.location(), "no anchor '&{}' comes before this alias; quote text that starts with '*'",
           name);
    }
    const std::optional<Extent>& extent = anchored_[found->second];
    if (!extent) fail(events_.location(), "the alias '*{}' is inside its own anchor", name);
    outline_.used_anchors[found->second] = true;
    outline_.events.push_back(YamlEvent::alias);
    return count(*extent, depth);
  }

  unsigned count(const Extent& extent, unsigned depth) {
    if (depth + extent.height > limits::nesting) {
      fail(events_.location(), "nested deeper than the limit of {} levels", limits::nesting);
    }
    if ((total_.nodes += extent.nodes) > limits::yaml_nodes) {
      fail(events_.location(), "more than the limit of {} values, with aliases expanded", limits::yaml_nodes);
    }
    if ((total_.bytes += extent.bytes) > limits::file_bytes) {
      fail(events_.location(), "larger than the limit of 2 GiB, with aliases expanded");
    }
    return extent.height;
  }

  LibyamlEvents events_;
  Extent total_;
  std::unordered_map<std::string, std::size_t> anchor_numbers_;
  /// By anchor number. Empty while the anchor's node is still open.
  std::vector<std::optional<Extent>> anchored_;
  YamlOutline outline_;
};

}  // namespace

YamlOutline check_yaml(std::string_view text, const Location& source) {
  return YamlChecker(text, source).check();
}

}  // namespace mutatis
