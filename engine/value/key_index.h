#pragma once

#include <string>
#include <unordered_map>

#include "engine/value/value.h"

namespace mutatis {

/// Finds keys in a map in constant time, so that filling a large one is not quadratic.
/// The map may grow between calls, but its entries must keep their places.
class KeyIndex {
 public:
  Value::Entry* find(Value& map, const std::string& key) {
    constexpr std::size_t most_scanned = 32;
    if (map.entries.size() <= most_scanned) {
      for (Value::Entry& entry : map.entries) {
        if (entry.key.text == key) return &entry;
      }
      return nullptr;
    }
    for (; indexed_ < map.entries.size(); ++indexed_)
      places_.emplace(map.entries[indexed_].key.text, indexed_);
    const auto found = places_.find(key);
    return found == places_.end() ? nullptr : &map.entries[found->second];
  }

  /// Adds an entry as a file gives it: a repeated key keeps its last value, with a warning.
  void put(Value& map, Value::Entry entry, const Warn& warn) {
    Value::Entry* old = find(map, entry.key.text);
    if (!old) return map.entries.push_back(std::move(entry));
    const std::uint32_t line = old->key.location.line();
    warn(located(entry.key.location,
                 fmt::format("the key '{}' repeats {}; the last value is used", entry.key.text,
                             line == 0 ? "an earlier one" : fmt::format("that of line {}", line))));
    *old = std::move(entry);
  }

 private:
  std::unordered_map<std::string, std::size_t> places_;
  std::size_t indexed_ = 0;
};

}  // namespace mutatis
