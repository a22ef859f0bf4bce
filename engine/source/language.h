#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace mutatis {

/// A set of the parts of a source file. Empty is no limit, and needs no known language.
using TextScope = std::uint8_t;
inline constexpr TextScope scope_code = 1;
inline constexpr TextScope scope_comments = 2;
inline constexpr TextScope scope_strings = 4;

/// One way to write a string.
struct Quote {
  /// Opens and closes it.
  std::string_view mark;
  bool escapes = true;
  bool multiline = false;
  /// Opens an expression inside it, which `}` closes.
  std::string_view interpolation;
};

/// All that the lexer knows of a language. Lists of words are separated by spaces.
struct Language {
  enum Feature : unsigned {
    block_comments = 1U << 0,
    nested_comments = 1U << 1,
    /// A backslash continues a line comment, and `\x` takes any number of digits.
    c_backslashes = 1U << 2,
    /// `1'000`
    digit_separators = 1U << 3,
    /// `R"x(...)x"`
    delimited_raw_strings = 1U << 4,
    /// `r#"..."#`
    hashed_raw_strings = 1U << 5,
    /// `&'a`
    lifetimes = 1U << 6,
    /// `println!("{name}")`
    format_macros = 1U << 7,
    /// `f"{name!r:>8}"` and `"\N{DASH}"`
    python_strings = 1U << 8,
    /// `/a+/`
    regex_literals = 1U << 9,
    /// `&` continues a string, and `!$omp` is code.
    fortran_lines = 1U << 10,
    /// `C` or `*` in the first column starts a comment.
    fixed_form = 1U << 11,
  };

  std::string_view extensions;
  std::string_view line_comment;
  /// A longer mark comes before one that it starts with.
  std::vector<Quote> quotes;
  /// What may be glued before a quote, in lower case. With an `r` the string is raw.
  std::string_view string_prefixes;
  /// The words after which a string names a header or a module.
  std::string_view header_words;
  /// The letters that end a printf conversion.
  std::string_view conversions;
  unsigned features = 0;

  bool has(Feature feature) const { return (features & feature) != 0; }
  bool is_string_prefix(std::string_view word) const;
  bool is_header_word(std::string_view word) const;
};

/// The language of a file, by its name. Null if it is not known.
const Language* language_of(std::string_view path);

}  // namespace mutatis
