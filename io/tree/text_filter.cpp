#include "io/tree/text_filter.h"

namespace mutatis {

std::string_view TextFilter::rewrite(std::string_view bytes, std::string_view name) {
  content_.scan(bytes, rules_.matcher, {.file = name});
  if (content_.matches().unknown_language) {
    if (name.empty()) fail({}, "a scope needs the language of the text: give a file name with --stdin-name");
    warn_(fmt::format("the language of {} is not known, so rules with a scope skip it", name));
  }
  if (content_.matches().binary) warn_("the input is binary, and passes through unchanged");
  return content_.splice(rules_.replacers[0]);
}

}  // namespace mutatis
