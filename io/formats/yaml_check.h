#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/core/error.h"

namespace mutatis {

enum class YamlEvent : std::uint8_t { scalar, alias, list, map, end };

/// What the check learnt of a valid document.
struct YamlOutline {
  std::vector<YamlEvent> events;
  /// By event number, each scalar that yaml-cpp may get wrong. It loses the spelling of null, turns the
  /// escapes `\_` and `\N` into bytes that are not UTF-8, and drops line breaks in some folded text.
  std::unordered_map<std::size_t, std::string> exact_texts;
  /// For each anchor in the order of the text, whether an alias uses it.
  std::vector<bool> used_anchors;
};

/// Refuses broken syntax, a second document, an alias inside its own anchor, and input that would be past
/// the limits once its aliases were expanded. Nothing is expanded to find that out.
///
/// yaml-cpp cannot do this: it lets an open quote swallow the file, reads a last line `b:2` as a key,
/// and never returns from a lone comma. libyaml, which is PyYAML's parser in C, refuses them all.
YamlOutline check_yaml(std::string_view text, const Location& source);

}  // namespace mutatis
