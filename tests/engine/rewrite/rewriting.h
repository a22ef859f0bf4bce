#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/rewrite/merges.h"

namespace mutatis::test {

inline Rule rule(std::string from, std::string to, RuleOptions options = {}) {
  return {std::move(from), std::move(to), std::make_shared<RuleOptions>(std::move(options))};
}

inline Rule keep(std::string text) { return {.from = std::move(text), .keep = true}; }

/// Rules, ready to be run over texts.
class Rewriting {
 public:
  explicit Rewriting(std::vector<Rule> rules) : matcher_({std::move(rules)}), replacer_(matcher_) {}

  const Spliced& splice(std::string_view text, std::string_view file = "") {
    source_ = SourceText(text, language_of(file));
    matcher_.find(source_, {.file = file}, scratch_, matches_);
    replacer_.splice(source_, matches_, spliced_);
    return spliced_;
  }
  std::string operator()(std::string_view text, std::string_view file = "") {
    return std::string(splice(text, file).new_text());
  }
  std::vector<NameMerge> merges(std::string_view text) {
    return find_merges(matcher_, source_, splice(text));
  }

 private:
  Matcher matcher_;
  Replacer replacer_;
  SourceText source_{{}, nullptr};
  Matcher::Scratch scratch_;
  Matches matches_;
  Spliced spliced_;
};

}  // namespace mutatis::test
