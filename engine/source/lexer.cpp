#include "engine/source/lexer.h"

#include <array>

#include "engine/core/limits.h"
#include "engine/core/text.h"

namespace mutatis {
namespace {

/// Whether a Rust macro takes its format string as this argument, counted from 0.
bool formats_argument(std::string_view macro, int argument) {
  if (macro.ends_with("assert_eq") || macro.ends_with("assert_ne")) return argument == 2;
  if (macro.ends_with("assert") || macro.starts_with("write") || macro == "ensure") return argument == 1;
  // Log macros take fields before the message.
  constexpr std::string_view loggers[] = {"debug", "error", "event", "info", "log", "trace", "warn"};
  return !macro.empty() && (argument == 0 || std::ranges::count(loggers, macro) > 0);
}

/// Skips to the next byte that could open something, and looks back from there for its context. Most
/// bytes therefore cost one table look-up.
class SourceLexer {
 public:
  SourceLexer(std::string_view text, const Language& language) : text_(text), language_(language) {
    const auto stop_at = [&](char c) { stops_[static_cast<unsigned char>(c)] = true; };
    stop_at(language.line_comment[0]);
    for (const Quote& quote : language.quotes) stop_at(quote.mark[0]);
    if (language.is_header_word("#include")) stop_at('<');
    if (language.has(Language::fixed_form)) stop_at('\n');
  }

  std::vector<Region> run() && {
    if (language_.has(Language::fixed_form)) first_column();
    while (true) {
      while (at_ < text_.size() && !stops_[static_cast<unsigned char>(text_[at_])]) ++at_;
      if (at_ >= text_.size()) return std::move(regions_);
      token();
    }
  }

 private:
  using Kind = Region::Kind;

  char peek(std::size_t position) const { return position < text_.size() ? text_[position] : '\0'; }
  bool ahead(std::string_view mark) const { return text_.substr(at_).starts_with(mark); }
  std::size_t end_after(std::string_view mark, std::size_t from) const {
    const std::size_t found = text_.find(mark, from);
    return found == text_.npos ? text_.size() : found + mark.size();
  }
  std::size_t line_end(std::size_t from) const { return std::min(text_.find('\n', from), text_.size()); }
  /// The last byte of the line that ends at this newline.
  char before_newline(std::size_t newline) const {
    return peek(newline - (peek(newline - 1) == '\r' ? 2 : 1));
  }

  /// The start of the run of such bytes that ends at `end`, within the current stretch of code.
  template <class Predicate>
  std::size_t run_before(std::size_t end, Predicate belongs) const {
    const std::size_t floor = regions_.empty() ? 0 : regions_.back().end;
    while (end > floor && belongs(text_[end - 1])) --end;
    return end;
  }
  std::string_view word_before(std::size_t end) const {
    return Span::of(run_before(end, is_name_char), end).in(text_);
  }
  /// As word_before, for a place that may lie before the last comment or string.
  std::string_view name_before(std::size_t end) const {
    std::size_t begin = end;
    while (is_name_char(peek(begin - 1))) --begin;
    return Span::of(begin, end).in(text_);
  }

  void emit(std::size_t begin, std::size_t end, Kind kind) {
    at_ = std::min(end, text_.size());
    regions_.push_back({Span::of(begin, at_), kind});
  }

  /// Consumes at least one byte.
  void token() {
    const char c = text_[at_];
    if (ahead(language_.line_comment)) return line_comment();
    if (language_.has(Language::block_comments) && ahead("/*")) return block_comment();
    if (c == '/' && language_.has(Language::regex_literals) && expects_operand()) return regex_literal();
    if (c == '<' && follows_header_word()) return angled_header();
    if (c == '\'' && skip_apostrophe()) return;
    for (const Quote& quote : language_.quotes) {
      if (ahead(quote.mark)) return string(quote);
    }
    ++at_;
    if (c == '\n' && language_.has(Language::fixed_form)) first_column();
  }

  void first_column() {
    if (contains("cC*", peek(at_))) line_comment();
  }

  void line_comment() {
    if (language_.has(Language::fortran_lines) && peek(at_ + 1) == '$') {
      ++at_;
      return;
    }
    std::size_t end = line_end(at_);
    while (language_.has(Language::c_backslashes) && end < text_.size() && before_newline(end) == '\\') {
      end = line_end(end + 1);
    }
    emit(at_, end, Kind::comment);
  }

  void block_comment() {
    if (!language_.has(Language::nested_comments)) return emit(at_, end_after("*/", at_ + 2), Kind::comment);
    std::size_t end = at_ + 2;
    for (std::size_t depth = 1; depth > 0 && end < text_.size();) {
      const std::string_view pair = text_.substr(end, 2);
      depth += static_cast<int>(pair == "/*") - static_cast<int>(pair == "*/");
      end += pair == "/*" || pair == "*/" ? 2 : 1;
    }
    emit(at_, end, Kind::comment);
  }

  /// The end of what precedes the current byte, blanks and comments aside.
  std::size_t end_of_last_token() const {
    std::size_t end = at_;
    for (auto region = regions_.rbegin();; end = region++->begin) {
      const std::size_t floor = region == regions_.rend() ? 0 : region->end;
      while (end > floor && is_space(text_[end - 1])) --end;
      if (end > floor || region == regions_.rend() || region->kind != Kind::comment) return end;
    }
  }

  /// Whether the word that ends here is a JavaScript keyword that a literal may follow.
  bool ends_keyword(std::size_t end) const {
    constexpr std::string_view keywords[] = {
        "as", "await",      "case",  "default", "delete", "do",     "else",  "extends", "from", "import",
        "in", "instanceof", "keyof", "module",  "of",     "return", "throw", "typeof",  "void", "yield"};
    const std::string_view word = name_before(end);
    return peek(end - word.size() - 1) != '.' && std::ranges::count(keywords, word) > 0;
  }

  /// Tells a regex from a division, and from the end of a JSX tag.
  bool expects_operand() const {
    const std::size_t end = end_of_last_token();
    if (end == 0) return true;
    const char last = text_[end - 1];
    if (last == '!') return !is_name_char(peek(end - 2)) && peek(end - 2) != ')';
    if (last == '>') return peek(end - 2) == '=';
    return contains("(,=:[&|?{;", last) || (last == '+' && peek(end - 2) != '+') || ends_keyword(end);
  }

  void regex_literal() {
    std::size_t end = at_ + 1;
    for (bool in_class = false; end < text_.size() && text_[end] != '\n'; ++end) {
      const char c = text_[end];
      if (c == '/' && !in_class) break;
      if (c == '\\') ++end;
      if (c == '[' || c == ']') in_class = c == '[';
    }
    emit(at_, end + 1, Kind::string);
  }

  bool follows_header_word() const {
    if (language_.header_words.empty()) return false;
    const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
    const std::size_t blanks = run_before(at_, is_blank);
    const bool called = peek(blanks - 1) == '(';
    const std::size_t end = called ? run_before(blanks - 1, is_blank) : blanks;
    const std::string_view word = word_before(end);
    if (word.size() < 4) return false;
    const char before = peek(run_before(end - word.size(), is_blank) - 1);
    return before == '#' ? language_.is_header_word(std::string(1, '#').append(word))
                         : before != '.' && language_.is_header_word(word);
  }

  void angled_header() {
    emit(at_, std::min(text_.find_first_of(">\n", at_), text_.size()) + 1, Kind::header);
  }

  /// Passes an apostrophe that opens no literal.
  bool skip_apostrophe() {
    if (language_.has(Language::digit_separators) && is_alnum(peek(at_ + 1))) {
      const std::string_view word = word_before(at_);
      if (word.empty() || !is_digit(word[0])) return false;
      while (is_alnum(peek(at_)) || (peek(at_) == '\'' && is_alnum(peek(at_ + 1)))) ++at_;
      return true;
    }
    const bool lifetime =
        language_.has(Language::lifetimes) && is_name_char(peek(at_ + 1)) && peek(at_ + 2) != '\'';
    // As in the JSX `<p>It's {name}</p>`.
    const bool prose =
        language_.has(Language::regex_literals) && is_alnum(peek(at_ - 1)) && !ends_keyword(at_);
    if (lifetime || prose) ++at_;
    return lifetime || prose;
  }

  void string(Quote quote) {
    const std::size_t hashes = language_.has(Language::hashed_raw_strings)
                                   ? at_ - run_before(at_, [](char c) { return c == '#'; })
                                   : 0;
    const std::string_view word = word_before(at_ - hashes);
    const std::string prefix = language_.is_string_prefix(word) ? to_lower(word) : "";
    const std::size_t begin = prefix.empty() ? at_ : at_ - hashes - prefix.size();
    const bool raw = contains(prefix, 'r');
    if (raw && language_.has(Language::hashed_raw_strings)) {
      const std::string close = '"' + std::string(hashes, '#');
      const std::string_view interpolation = is_format_string(quote) ? "{" : "";
      ++at_;
      return string_body(begin,
                         {.mark = close, .escapes = false, .multiline = true, .interpolation = interpolation},
                         Kind::raw_string);
    }
    if (raw && language_.has(Language::delimited_raw_strings) && delimited_raw_string(begin)) return;

    if (contains(prefix, 'f') || contains(prefix, 't') || is_format_string(quote)) quote.interpolation = "{";
    const Kind cooked = raw || !quote.escapes ? Kind::raw_string : Kind::string;
    const Kind kind = follows_header_word() ? Kind::header : cooked;
    at_ += quote.mark.size();
    string_body(begin, quote, kind);
  }

  bool delimited_raw_string(std::size_t begin) {
    constexpr std::size_t longest_delimiter = 16;
    const std::string_view opening = text_.substr(at_ + 1, longest_delimiter + 1);
    const std::size_t size = opening.find('(');
    if (text_[at_] != '"' || size == opening.npos) return false;
    const std::string close = ')' + std::string(opening.substr(0, size)) + '"';
    emit(begin, end_after(close, at_ + size + 2), Kind::raw_string);
    return true;
  }

  /// Whether the string that opens here is an argument that its Rust macro formats. Looks back for the call.
  bool is_format_string(const Quote& quote) const {
    if (!language_.has(Language::format_macros) || quote.mark != "\"") return false;
    constexpr int reach = 500;
    std::size_t at = at_;
    auto region = regions_.rbegin();
    for (int step = 0, depth = 0, argument = 0; step < reach && at > 0; ++step) {
      if (region != regions_.rend() && region->end == at) {
        at = region++->begin;
        continue;
      }
      const char c = text_[--at];
      depth += static_cast<int>(contains(")]}", c)) - static_cast<int>(contains("([{", c));
      if (depth < 0)
        return c == '(' && peek(at - 1) == '!' && formats_argument(name_before(at - 1), argument);
      if (depth == 0 && c == ';') break;
      argument += static_cast<int>(depth == 0 && c == ',');
    }
    return false;
  }

  void string_body(std::size_t begin, const Quote& quote, Kind kind) {
    while (at_ < text_.size()) {
      const char c = text_[at_];
      if (c == quote.mark[0] && ahead(quote.mark)) return emit(begin, at_ + quote.mark.size(), kind);
      if (c == '\n' && !quote.multiline) {
        if (!language_.has(Language::fortran_lines) || before_newline(at_) != '&') break;
      }
      if (c == '\\' && quote.escapes) {
        skip_escape(kind);
      } else if (quote.interpolation.empty() || !ahead(quote.interpolation)) {
        ++at_;
      } else if (ahead("{{")) {
        at_ += 2;
      } else {
        emit(begin, at_ + quote.interpolation.size(), kind);
        interpolated_code();
        begin = at_;
      }
    }
    emit(begin, at_, kind);
  }

  void skip_escape(Kind kind) {
    const bool named = kind == Kind::string && (ahead("\\N{") || ahead("\\u{"));
    const std::size_t size = named || ahead("\\\r\n") ? 3 : ahead("\\{") ? 1 : 2;
    at_ = std::min(at_ + size, text_.size());
  }

  /// Stops before the `}` that ends the expression, or before its format.
  void interpolated_code() {
    if (language_.has(Language::format_macros)) {
      while (is_name_char(peek(at_))) ++at_;
      return;
    }
    if (nesting_ == limits::nesting) return;
    ++nesting_;
    for (int depth = 0; at_ < text_.size(); token()) {
      const char c = text_[at_];
      const bool format = c == ':' || (c == '!' && peek(at_ + 1) != '=');
      if (depth == 0 && (c == '}' || (format && language_.has(Language::python_strings)))) break;
      depth += static_cast<int>(contains("([{", c)) - static_cast<int>(depth > 0 && contains(")]}", c));
    }
    --nesting_;
  }

  std::string_view text_;
  const Language& language_;
  std::array<bool, 256> stops_{};
  std::vector<Region> regions_;
  std::size_t at_ = 0;
  unsigned nesting_ = 0;
};

}  // namespace

std::vector<Region> lex(std::string_view text, const Language& language) {
  return SourceLexer(text, language).run();
}

}  // namespace mutatis
