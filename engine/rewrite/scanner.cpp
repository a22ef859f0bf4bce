#include "engine/rewrite/scanner.h"

#include <cstdlib>
#include <exception>

#include <hs.h>

#include "engine/core/error.h"
#include "engine/core/text.h"

namespace mutatis {
namespace {

constexpr unsigned prefilter_flags = HS_FLAG_PREFILTER | HS_FLAG_MULTILINE | HS_FLAG_SINGLEMATCH;

struct ScanPattern {
  std::string expression;
  unsigned flags;
  unsigned id;
};

struct Compiled {
  std::shared_ptr<hs_database> database;
  std::string error;
  /// The pattern that was refused, or -1.
  int culprit = -1;
};

Compiled compile_patterns(const std::vector<ScanPattern>& patterns) {
  std::vector<const char*> expressions;
  std::vector<unsigned> flags;
  std::vector<unsigned> ids;
  for (const ScanPattern& pattern : patterns) {
    expressions.push_back(pattern.expression.c_str());
    flags.push_back(pattern.flags);
    ids.push_back(pattern.id);
  }
  hs_database* database = nullptr;
  hs_compile_error_t* error = nullptr;
  if (hs_compile_multi(expressions.data(), flags.data(), ids.data(), patterns.size(), HS_MODE_BLOCK, nullptr,
                       &database, &error) == HS_SUCCESS) {
    return {{database, hs_free_database}};
  }
  Compiled failed{nullptr, error->message, error->expression};
  hs_free_compile_error(error);
  return failed;
}

/// Hyperscan's own interface for literals builds databases that fail to scan, so they go in as regexes.
std::string escaped_literal(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string expression;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (is_name_char(c)) {
      expression += c;
    } else {
      expression += {'\\', 'x', digits[byte / 16], digits[byte % 16]};
    }
  }
  return expression;
}

bool can_prefilter(const std::string& regex) {
  // Hyperscan reads the pattern as bytes, and knows neither verbs nor the spaced `(?xx)` classes.
  if (!std::ranges::all_of(regex, [](char c) { return is_ascii(c) && c != '\0'; })) return false;
  if (regex.find("(*") != regex.npos || regex.find("xx") != regex.npos) return false;
  hs_expr_info_t* info = nullptr;
  hs_compile_error_t* error = nullptr;
  const bool usable =
      hs_expression_info(regex.c_str(), prefilter_flags, &info, &error) == HS_SUCCESS && info->min_width > 0;
  std::free(info);
  hs_free_compile_error(error);
  return usable;
}

}  // namespace

void Scanner::Scratch::Free::operator()(hs_scratch* scratch) const { hs_free_scratch(scratch); }

Scanner Scanner::of_literals(const std::vector<Literal>& literals) {
  Scanner scanner;
  if (literals.empty()) return scanner;
  std::vector<ScanPattern> patterns;
  patterns.reserve(literals.size());
  for (const auto& [text, caseless] : literals) {
    patterns.push_back({escaped_literal(text), caseless ? HS_FLAG_CASELESS : 0U, unsigned(patterns.size())});
  }
  const Compiled compiled = compile_patterns(patterns);
  if (!compiled.database) fail({}, "cannot compile the rules: {}", compiled.error);
  scanner.database_ = compiled.database;
  return scanner;
}

Scanner Scanner::of_regexes(std::vector<std::string> regexes) {
  Scanner scanner;
  scanner.regex_count_ = regexes.size();
  std::vector<ScanPattern> patterns;
  for (unsigned id = 0; id < regexes.size(); ++id) {
    if (can_prefilter(regexes[id])) {
      patterns.push_back({std::move(regexes[id]), prefilter_flags, id});
    } else {
      scanner.unfiltered_.push_back(id);
    }
  }
  if (patterns.empty()) return scanner;
  // Hyperscan and PCRE2 agree only on ASCII text with LF line ends. This pattern spots any other.
  patterns.push_back({R"([\r\x80-\xff])", HS_FLAG_SINGLEMATCH, scanner.regex_count_});
  while (true) {
    const Compiled compiled = compile_patterns(patterns);
    scanner.database_ = compiled.database;
    if (compiled.database || compiled.culprit < 0) return scanner;
    scanner.unfiltered_.push_back(patterns[compiled.culprit].id);
    patterns.erase(patterns.begin() + compiled.culprit);
  }
}

void Scanner::scan(std::string_view text, Scratch& scratch, const Found& found) const {
  if (regex_count_ == 0) return run(text, scratch, found);
  std::vector<std::uint32_t> possible = unfiltered_;
  run(text, scratch, [&](std::uint32_t id, std::size_t) { possible.push_back(id); });
  if (!database_ || std::ranges::find(possible, regex_count_) != possible.end()) {
    for (std::uint32_t id = 0; id < regex_count_; ++id) found(id, 0);
  } else {
    for (const std::uint32_t id : possible) found(id, 0);
  }
}

void Scanner::run(std::string_view text, Scratch& scratch, const Found& found) const {
  if (!database_ || text.empty()) return;
  if (std::ranges::find(scratch.fitted_, database_) == scratch.fitted_.end()) {
    hs_scratch* space = scratch.space_.release();
    const hs_error_t status = hs_alloc_scratch(database_.get(), &space);
    scratch.space_.reset(space);
    if (status != HS_SUCCESS) fail({}, "cannot prepare to scan: Hyperscan error {}", status);
    scratch.fitted_.push_back(database_);
  }
  struct Context {
    const Found& found;
    std::exception_ptr error;
  } context{found};
  // Nothing may be thrown through Hyperscan.
  const auto on_match = [](unsigned id, unsigned long long, unsigned long long end, unsigned, void* data) {
    auto& caller = *static_cast<Context*>(data);
    try {
      caller.found(id, end);
      return 0;
    } catch (...) {
      caller.error = std::current_exception();
      return 1;
    }
  };
  const hs_error_t status =
      hs_scan(database_.get(), text.data(), text.size(), 0, scratch.space_.get(), on_match, &context);
  if (context.error) std::rethrow_exception(context.error);
  if (status != HS_SUCCESS) fail({}, "cannot scan: Hyperscan error {}", status);
}

}  // namespace mutatis
