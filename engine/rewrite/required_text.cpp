#include "engine/rewrite/required_text.h"

#include "engine/core/text.h"

namespace mutatis {
namespace {

/// Options, verbs, comments, quoting, POSIX classes and escapes that take an argument.
bool has_rare_syntax(std::string_view regex) {
  for (std::size_t at = 0; at + 1 < regex.size(); ++at) {
    const std::string_view pair = regex.substr(at, 2);
    if (pair == "(*" || pair == "[:") return true;
    if (pair == "(?" && regex.find_first_of(":=!<>P", at) != at + 2) return true;
    if (pair[0] != '\\') continue;
    if (is_alnum(pair[1]) && !contains("AbBdDhHKnrRsStvVwWzZ", pair[1])) return true;
    ++at;
  }
  return false;
}

/// The position of the `]` of the class that opens here.
std::size_t close_of_class(std::string_view regex, std::size_t open) {
  const std::size_t first = open + (regex.substr(open).starts_with("[^") ? 2 : 1);
  std::size_t at = first;
  while (at < regex.size() && (regex[at] != ']' || at == first)) at += regex[at] == '\\' ? 2 : 1;
  return at;
}

}  // namespace

std::string required_text(std::string_view regex) {
  if (has_rare_syntax(regex)) return {};
  std::string longest;
  std::string run;
  int depth = 0;
  for (std::size_t at = 0; at < regex.size(); ++at) {
    const bool escaped = regex[at] == '\\' && at + 1 < regex.size();
    const char c = regex[at += escaped];
    const bool literal = is_ascii(c) && (escaped ? !is_alnum(c) : !contains("^$.[|()?*+{", c));
    if (literal && depth == 0) {
      run += c;
      continue;
    }
    if (!escaped) {
      if (c == '|' && depth == 0) return {};
      if (contains("?*{", c) && !run.empty()) run.pop_back();
      if (c == '[') at = close_of_class(regex, at);
      if (c == '{') at = std::min(regex.find_first_not_of("0123456789, \t}", at + 1), regex.size()) - 1;
      depth += static_cast<int>(c == '(') - static_cast<int>(c == ')');
    }
    if (run.size() > longest.size()) longest = run;
    run.clear();
  }
  return run.size() > longest.size() ? run : longest;
}

}  // namespace mutatis
