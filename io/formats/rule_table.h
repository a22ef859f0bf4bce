#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/core/error.h"

namespace mutatis {

struct RulePair {
  std::string from;
  std::string to;
  Location location;
};

struct RuleTableOptions {
  /// The first row is a header, whatever it says.
  bool header = false;
  /// Blanks around a TSV cell count, as they do for `text` and `regex` rules.
  bool keep_blanks = false;
};

/// Reads TSV, CSV with commas or semicolons, or `old->new` lines: whichever fits the rows best.
std::vector<RulePair> parse_rule_table(std::string_view text, const Location& source,
                                       RuleTableOptions options);

}  // namespace mutatis
