// Compiling rules. The search itself is in search.cpp.
#include "engine/rewrite/matcher.h"

#include <map>
#include <unordered_map>

#include "engine/core/text.h"

namespace mutatis {
namespace {

std::string word_pair(const Name& name, std::size_t first, std::string_view gap = {}) {
  return name.words[first] + std::string(gap) + name.words[first + 1];
}

}  // namespace

void Matches::clear() {
  list.clear();
  groups.clear();
  sightings.clear();
  binary = unknown_language = false;
}

Matcher::Matcher(RuleSet rules) : set_(std::move(rules)) {
  prepare_keys();
  choose_subword_anchors();
  compile_scanners();
}

void Matcher::prepare_keys() {
  const std::vector<std::uint32_t> first_with_key = check_rules(rules());
  std::map<const RuleOptions*, std::uint32_t> numbers;
  keys_.reserve(rules().size());
  for (const Rule& rule : rules()) {
    const auto [number, is_new] = numbers.emplace(rule.options.get(), options_.size());
    if (is_new) options_.push_back(rule.options.get());
    Key key{.mode = rule.mode(), .first = first_with_key[keys_.size()], .options = number->second};
    const bool covers_code = rule.options->scope == 0 || (rule.options->scope & scope_code) != 0;
    key.renames_paths =
        covers_code && (rule.keep || rule.options->paths.value_or(key.mode == MatchMode::subword));
    renames_paths_ |= key.renames_paths && !rule.keep;
    has_subwords_ |= key.mode == MatchMode::subword;
    if (key.mode == MatchMode::subword) key.name = std::make_unique<Name>(rule.from);
    if (key.mode == MatchMode::regex) key.regex = std::make_unique<Regex>(rule.from, rule.location);
    keys_.push_back(std::move(key));
  }
}

// A name of n words has 3^(n-1) spellings, and one word alone is found far too often. So two neighbours are
// scanned for, in their three spellings: the longest pair that the fewest other keys share.
void Matcher::choose_subword_anchors() {
  std::unordered_map<std::string, unsigned> uses;
  for (const Key& key : keys_) {
    for (std::size_t i = 0; key.name && i < key.name->gaps.size(); ++i) ++uses[word_pair(*key.name, i)];
  }
  for (Key& key : keys_) {
    double best = 0;
    for (std::uint32_t i = 0; key.name && i < key.name->gaps.size(); ++i) {
      const std::string pair = word_pair(*key.name, i);
      const double worth = static_cast<double>(pair.size() * pair.size()) / uses[pair];
      if (worth > best) key.anchor = i;
      best = std::max(best, worth);
    }
  }
}

void Matcher::compile_scanners() {
  std::vector<Scanner::Literal> literals;
  std::vector<std::string> regexes;
  std::unordered_map<std::string, std::uint32_t> numbers(keys_.size());
  const auto scan_for = [&](std::string_view whole, bool caseless, std::uint32_t rule) {
    const std::string text(whole.substr(0, Scanner::longest_literal));
    const auto [number, is_new] = numbers.emplace((caseless ? 'i' : 's') + text, literals.size());
    if (is_new) {
      literals.push_back({text, caseless});
      anchors_.push_back({static_cast<std::uint32_t>(text.size())});
    }
    std::vector<std::uint32_t>& sharers = anchors_[number->second].rules;
    if (sharers.empty() || sharers.back() != rule) sharers.push_back(rule);
  };
  for (std::uint32_t rule = 0; rule < keys_.size(); ++rule) {
    const Key& key = keys_[rule];
    if (key.regex) {
      regexes.push_back(rules()[rule].from);
      regex_rules_.push_back(rule);
    } else if (!key.name) {
      scan_for(rules()[rule].from, false, rule);
    } else if (key.name->gaps.empty()) {
      scan_for(key.name->words[0], true, rule);
    } else {
      for (const std::string_view gap : {"", "_", "-", key.name->gaps[key.anchor].c_str()}) {
        scan_for(word_pair(*key.name, key.anchor, gap), true, rule);
      }
    }
  }
  literals_ = Scanner::of_literals(literals);
  regex_filter_ = Scanner::of_regexes(std::move(regexes));
}

bool Matcher::applies_to(std::string_view file) const {
  return std::ranges::any_of(options_, [&](const RuleOptions* options) { return options->holds_in(file); });
}

}  // namespace mutatis
