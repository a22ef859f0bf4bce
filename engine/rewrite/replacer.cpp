#include "engine/rewrite/replacer.h"

#include <limits>

namespace mutatis {
namespace {

std::vector<std::string> own_targets(const Matcher& matcher) {
  std::vector<std::string> targets;
  targets.reserve(matcher.rules().size());
  for (const Rule& rule : matcher.rules()) targets.push_back(rule.to);
  return targets;
}

void check_result_size(std::uint64_t size) {
  if (size >= std::numeric_limits<std::uint32_t>::max())
    fail({}, "the result would be larger than the limit of 4 GiB");
}

}  // namespace

Replacer::Replacer(const Matcher& matcher) : Replacer(matcher, own_targets(matcher)) {}

Replacer::Replacer(const Matcher& matcher, std::vector<std::string> targets)
    : matcher_(&matcher), acronyms_(matcher.rule_set().acronyms) {
  targets_.reserve(targets.size());
  for (std::uint32_t rule = 0; rule < targets.size(); ++rule) {
    const Matcher::Key& key = matcher.key(rule);
    Target& target = targets_.emplace_back(Target{std::move(targets[rule])});
    if (key.regex) target.pieces = key.regex->parse_replacement(target.text);
    if (key.name && is_plain_name(target.text)) target.name = std::make_unique<Name>(target.text);
  }
}

void Replacer::splice(SourceText& source, const Matches& matches, Spliced& result) const {
  const std::string_view text = source.text();
  std::string& out = result.new_text_;
  result.old_text_ = text;
  result.matches_ = &matches;
  result.sizes_.clear();
  result.edit_count_ = 0;
  out.clear();
  if (matches.list.empty()) return;
  std::uint64_t expected_size = text.size();
  for (const Match& match : matches.list) expected_size += targets_[match.rule].text.size() - match.size();
  check_result_size(expected_size);
  // Room that is never written to costs nothing, and growing would copy.
  out.reserve(expected_size + text.size());
  auto groups = matches.groups.begin();
  std::size_t copied = 0;
  for (const Match& match : matches.list) {
    out += text.substr(copied, match.begin - copied);
    copied = match.end;
    const std::size_t start = out.size();
    const Target& target = targets_[match.rule];
    if (target.name) {
      append_restyled(out, source, match, *matcher_->key(match.rule).name, *target.name, acronyms_);
    } else if (target.pieces.empty()) {
      out += target.text;
    } else {
      for (const auto& [literal, group] : target.pieces) {
        out += literal;
        if (group >= 0) out += (group == 0 ? match : groups[group - 1]).in(text);
      }
      groups += matcher_->key(match.rule).regex->group_count() - 1;
    }
    check_result_size(out.size() + (text.size() - copied));
    result.sizes_.push_back(out.size() - start);
    result.edit_count_ += std::string_view(out).substr(start) != match.in(text);
  }
  out += text.substr(copied);
  // Edits can cancel out, as `a` to `ab` does before `bc` to `c`.
  if (out == text) result.edit_count_ = 0;
}

}  // namespace mutatis
