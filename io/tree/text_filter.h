#pragma once

#include "io/tree/converting/converter.h"

namespace mutatis {

/// Runs rules over texts that are not files.
class TextFilter {
 public:
  TextFilter(RuleSet rules, Warn warn) : rules_(std::move(rules), {{}}), warn_(std::move(warn)) {}

  /// `name` gives the language, and is what globs see. The result lasts until the next call.
  std::string_view rewrite(std::string_view bytes, std::string_view name);

 private:
  CompiledRules rules_;
  Warn warn_;
  Content content_;
};

}  // namespace mutatis
