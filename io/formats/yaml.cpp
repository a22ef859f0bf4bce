#include "io/formats/yaml.h"

#include <optional>
#include <sstream>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include "engine/core/text.h"
#include "engine/value/key_index.h"
#include "engine/value/scalar.h"
#include "io/formats/yaml_check.h"

namespace mutatis {
namespace {

/// A tag as people write it, from the form that yaml-cpp reports.
std::string written_tag(const std::string& tag) {
  constexpr std::string_view standard = "tag:yaml.org,2002:";
  if (tag == "?" || tag == "!") return {};
  if (tag.starts_with(standard)) return "!!" + tag.substr(standard.size());
  return tag.starts_with('!') ? tag : "!<" + tag + ">";
}

/// Applies `!!str`, `!!float` and their like, which choose a kind. Any other tag stays on the value.
Value tagged_scalar(const std::string& tag, const std::string& text, const Location& location) {
  const bool is_number = tag == "!!int" || tag == "!!float";
  if (!is_number && tag != "!!bool" && tag != "!!null") {
    return {.kind = Kind::text,
            .quoted = tag == "!!str",
            .text = text,
            .tag = tag == "!!str" ? "" : tag,
            .location = location};
  }
  const bool is_whole = kind_of_plain(text) == Kind::number && text.find_first_of(".eE") == std::string::npos;
  Value value = pyyaml_scalar(tag == "!!float" && is_whole ? text + ".0" : text, location);
  const Kind wanted = is_number ? Kind::number : tag == "!!bool" ? Kind::boolean : Kind::null;
  if (value.kind != wanted) fail(location, "'{}' is not a valid {}", text, tag);
  return value;
}

/// To YAML a lone carriage return ends a line, but not to yaml-cpp.
std::string with_line_feeds(std::string_view text) {
  std::string lines(text);
  for (std::size_t at = lines.find('\r'); at != std::string::npos; at = lines.find('\r', at + 1)) {
    if (lines[at + 1] != '\n') lines[at] = '\n';
  }
  return lines;
}

/// Puts the entries that `<<` brings before a map's own. The map's own win, then the earlier source.
void apply_merge_key(Value& map, std::vector<Value> sources) {
  std::ranges::reverse(sources);
  sources.push_back({.kind = Kind::map, .entries = std::move(map.entries)});
  map.entries.clear();
  KeyIndex index;
  for (Value& source : sources) {
    if (!source.is_map()) fail(source.location, "'<<' takes a map or a list of maps");
    for (Value::Entry& entry : source.entries) {
      if (Value::Entry* old = index.find(map, entry.key.text)) {
        *old = std::move(entry);
      } else {
        map.entries.push_back(std::move(entry));
      }
    }
  }
}

/// Builds a Value from yaml-cpp's events, which are twice as fast as its nodes and have none of their
/// linear lookups. The text has passed check_yaml, so aliases are safe to expand.
class YamlBuilder : public YAML::EventHandler {
 public:
  YamlBuilder(std::string_view text, const Location& source, YamlScalars scalars, const Warn& warn)
      : source_(source), scalars_(scalars), warn_(warn), outline_(check_yaml(text, source)) {
    root_.location = source;
  }

  bool has_document() const { return !outline_.events.empty(); }
  Value take_root() { return std::move(root_); }
  Location place(const YAML::Mark& mark) const { return source_.at(mark.line + 1, mark.column + 1); }

 private:
  /// A list or map whose end has not come yet.
  struct Open {
    Value value;
    YAML::anchor_t anchor = YAML::NullAnchor;
    std::optional<Value> key;
    KeyIndex index;
    std::vector<Value> merged;
  };

  /// Stops where yaml-cpp strays from libyaml, rather than give a result that PyYAML would not.
  void expect(YamlEvent event, const Location& location) {
    if (next_event_ == outline_.events.size() || outline_.events[next_event_++] != event) {
      fail(location, "YAML parsers disagree on what this means; put the text here in quotes");
    }
  }

  std::string_view scalar_text(const YAML::Mark& mark, std::string_view reported) {
    const auto exact = outline_.exact_texts.find(next_event_);
    expect(YamlEvent::scalar, place(mark));
    return exact == outline_.exact_texts.end() ? reported : exact->second;
  }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // A sweep tells a value that was forgotten from one that is meant to be null.
    const std::string_view if_missing = scalars_ == YamlScalars::minimal ? "" : "null";
    Value null = Value::of(Kind::null, scalar_text(mark, if_missing), place(mark));
    // The mark of a missing value is that of the next token.
    if (!open_.empty()) {
      if (const std::optional<Value>& key = open_.back().key) null.location = key->location;
    }
    add(std::move(null), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    expect(YamlEvent::alias, place(mark));
    add(anchored_.at(anchor), YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& reported) override {
    const std::string_view text = scalar_text(mark, reported);
    if (tag == "!") {
      add({.kind = Kind::text, .quoted = true, .text = std::string(text), .location = place(mark)}, anchor);
    } else if (tag != "?") {
      add(tagged_scalar(written_tag(tag), std::string(text), place(mark)), anchor);
    } else if (scalars_ == YamlScalars::pyyaml) {
      add(pyyaml_scalar(text, place(mark)), anchor);
    } else {
      add(Value::of(kind_of_plain(text), text, place(mark)), anchor);
    }
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(Kind::list, mark, written_tag(tag), anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(Kind::map, mark, written_tag(tag), anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

  void open(Kind kind, const YAML::Mark& mark, std::string tag, YAML::anchor_t anchor) {
    expect(kind == Kind::map ? YamlEvent::map : YamlEvent::list, place(mark));
    if (tag == "!!map" || tag == "!!seq") tag.clear();
    open_.push_back(
        {.value = {.kind = kind, .tag = std::move(tag), .location = place(mark)}, .anchor = anchor});
  }

  void close() {
    Open closed = std::move(open_.back());
    open_.pop_back();
    expect(YamlEvent::end, closed.value.location);
    if (!closed.merged.empty()) apply_merge_key(closed.value, std::move(closed.merged));
    add(std::move(closed.value), closed.anchor);
  }

  void add(Value value, YAML::anchor_t anchor) {
    // yaml-cpp numbers anchors from 1. Copying only those in use keeps memory within the checked size.
    if (anchor != YAML::NullAnchor && outline_.used_anchors.at(anchor - 1)) anchored_.emplace(anchor, value);
    if (open_.empty()) {
      root_ = std::move(value);
    } else if (Open& parent = open_.back(); parent.value.is_list()) {
      parent.value.items.push_back(std::move(value));
    } else if (parent.key) {
      add_entry(parent, {std::move(*parent.key), std::move(value)});
      parent.key.reset();
    } else if (value.is_scalar()) {
      parent.key = std::move(value);
    } else {
      fail(value.location, "a list or map cannot be a key; quote text that starts with '{{' or '['");
    }
  }

  void add_entry(Open& map, Value::Entry entry) const {
    if (entry.key.text == "<<" && !entry.key.quoted) {
      std::vector<Value> sources = std::move(entry.value.items);
      if (!entry.value.is_list()) sources.push_back(std::move(entry.value));
      map.merged.insert(map.merged.begin(), std::move_iterator(sources.begin()),
                        std::move_iterator(sources.end()));
    } else {
      map.index.put(map.value, std::move(entry), warn_);
    }
  }

  Location source_;
  YamlScalars scalars_;
  const Warn& warn_;
  YamlOutline outline_;
  std::size_t next_event_ = 0;
  std::unordered_map<YAML::anchor_t, Value> anchored_;
  std::vector<Open> open_;
  Value root_;
};

}  // namespace

Value parse_yaml(std::string_view text, const Location& source, YamlScalars scalars, const Warn& warn) {
  YamlBuilder builder(text, source, scalars, warn);
  if (!builder.has_document()) return builder.take_root();
  std::istringstream stream(with_line_feeds(text));
  try {
    YAML::Parser(stream).HandleNextDocument(builder);
  } catch (const YAML::Exception& error) {
    fail(builder.place(error.mark), "invalid YAML: {}", error.msg);
  }
  return builder.take_root();
}

}  // namespace mutatis
