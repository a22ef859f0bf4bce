#include "engine/value/merge.h"

#include "engine/core/limits.h"
#include "engine/core/text.h"
#include "engine/value/key_index.h"

namespace mutatis {
namespace {

constexpr std::string_view inherited_marker = "_inherited_";

bool is_marker(const Value::Entry& entry) { return entry.key.text == inherited_marker; }

void drop_markers(Value& value) {
  std::erase_if(value.entries, is_marker);
  for (Value::Entry& entry : value.entries) drop_markers(entry.value);
  for (Value& item : value.items) drop_markers(item);
}

bool merges_into(const Value& base, const Value& over) {
  if (!base.is_map() || !over.is_map() || !base.tag.empty() || !over.tag.empty()) return false;
  const Value* marker = over.find(inherited_marker);
  return !marker || marker->as_bool(inherited_marker);
}

const Value* child_named(const Value& parent, std::string_view name) {
  if (!parent.is_list()) return parent.find(name);
  const auto index = parse_number<std::size_t>(name);
  return index && *index < parent.items.size() ? &parent.items[*index] : nullptr;
}

/// How far a path leads: the last value on it, and the part of the path that is left.
struct Reach {
  const Value* value;
  std::string_view rest;
  bool complete = false;
};

Reach follow_path(const Value& from, std::string_view path) {
  if (const Value* child = child_named(from, path)) return {child, {}, true};
  Reach furthest{&from, path};
  for (std::size_t dot = path.find('.'); dot != std::string_view::npos; dot = path.find('.', dot + 1)) {
    const Value* child = child_named(from, path.substr(0, dot));
    if (!child) continue;
    const Reach reach = follow_path(*child, path.substr(dot + 1));
    if (reach.complete) return reach;
    if (reach.rest.size() < furthest.rest.size()) furthest = reach;
  }
  return furthest;
}

/// Adds every path below `value` whose last key is `name`.
void collect_paths_to(std::string_view name, const Value& value, const std::string& prefix,
                      std::vector<std::string>& paths) {
  for (const auto& [key, item] : value.entries) {
    if (key.text == name) paths.push_back(prefix + key.text);
    if (item.is_map()) collect_paths_to(name, item, prefix + key.text + ".", paths);
  }
}

/// Why a path ends early, and what may have been meant.
std::string dead_end(std::string_view path, const Reach& reach) {
  const std::string prefix(path.substr(0, path.size() - reach.rest.size()));
  const std::string parent = prefix.empty() ? "the config" : "'" + prefix.substr(0, prefix.size() - 1) + "'";
  const Value& last = *reach.value;
  if (std::ranges::any_of(split(reach.rest, '.'), &std::string_view::empty))
    return "the path has an empty part";
  if (last.is_list())
    return fmt::format("{} is a list of {}, counted from 0", parent, counted(last.items.size(), "item"));
  if (!last.is_map()) return parent + " is not a map or a list";
  const std::string_view key = reach.rest.substr(0, reach.rest.find('.'));
  std::vector<std::string> deeper;
  collect_paths_to(key, last, prefix, deeper);
  return fmt::format(
      "{} has no key '{}'{}", parent, key,
      deeper.empty() ? suggestion(key, last.keys()) : fmt::format("; did you mean '{}'?", deeper[0]));
}

/// Whether the rest of a path can be made: as maps, after one more item at the end of a list.
bool can_extend(const Reach& reach) {
  const std::vector<std::string_view> names = split(reach.rest, '.');
  if (std::ranges::any_of(names, &std::string_view::empty)) return false;
  const Value& last = *reach.value;
  return last.is_list() ? parse_number<std::size_t>(names[0]) == last.items.size()
                        : last.is_map() || last.is_null();
}

Value& extend_path(std::string_view path, const Reach& reach, const Location& named_at) {
  if (!can_extend(reach)) fail(named_at, "cannot add '{}': {}", path, dead_end(path, reach));
  if (std::ranges::count(path, '.') >= limits::nesting) {
    fail(named_at, "nested deeper than the limit of {} levels", limits::nesting);
  }
  auto* place = const_cast<Value*>(reach.value);
  for (const std::string_view name : split(reach.rest, '.')) {
    if (place->is_null()) *place = Value::of(Kind::map, {}, named_at);
    place = place->is_list() ? &place->items.emplace_back()
                             : &place->set(name, Value::of(Kind::null, {}, named_at));
  }
  return *place;
}

}  // namespace

void merge(Value& base, Value over) {
  if (!merges_into(base, over)) {
    drop_markers(base = std::move(over));
    return;
  }
  base.location = over.location;
  KeyIndex index;
  for (Value::Entry& entry : over.entries) {
    if (is_marker(entry)) continue;
    Value::Entry* old = index.find(base, entry.key.text);
    if (!old) old = &base.entries.emplace_back();
    old->key = std::move(entry.key);
    merge(old->value, std::move(entry.value));
  }
}

const Value* find_path(const Value& root, std::string_view path) {
  const Reach reach = follow_path(root, path);
  return reach.complete ? reach.value : nullptr;
}

const Value& value_at(const Value& root, std::string_view path, const Location& named_at) {
  const Reach reach = follow_path(root, path);
  if (!reach.complete) throw Error(named_at, dead_end(path, reach));
  return *reach.value;
}

void override_at(Value& root, std::string_view path, Value value) {
  const bool may_add = path.starts_with('+');
  path.remove_prefix(may_add);
  const Reach reach = follow_path(root, path);
  const bool is_optional = reach.value->tag == "!Node" && (reach.rest == "args" || reach.rest == "module");
  if (!reach.complete && !may_add && !is_optional) {
    fail(value.location, "{}{}", dead_end(path, reach),
         can_extend(reach) ? fmt::format(" (write '+{}' to add it)", path) : "");
  }
  Value& place = reach.complete ? const_cast<Value&>(*reach.value) : extend_path(path, reach, value.location);
  if (place.kind == Kind::text && value.is_scalar() && !value.is_null()) {
    value.kind = Kind::text;
    // Left bare, `2024-05-01` would be a date to PyYAML.
    value.quoted |= !value.text.empty() && is_digit(value.text[0]);
  }
  drop_markers(place = std::move(value));
}

}  // namespace mutatis
