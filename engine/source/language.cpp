#include "engine/source/language.h"

#include "engine/core/text.h"

namespace mutatis {
namespace {

bool lists_word(std::string_view list, std::string_view word) {
  if (word.empty()) return false;
  for (std::size_t at = list.find(word); at != list.npos; at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

Language fortran(std::string_view extensions, unsigned form) {
  return {.extensions = extensions,
          .line_comment = "!",
          .quotes = {{.mark = "\"", .escapes = false}, {.mark = "'", .escapes = false}},
          .header_words = "#include include",
          .features = Language::fortran_lines | form};
}

std::vector<Language> known_languages() {
  using enum Language::Feature;
  return {
      {.extensions = "c h cc cpp cxx c++ hh hpp hxx h++ inl ipp tpp tcc ixx cppm cu cuh hip",
       .line_comment = "//",
       .quotes = {{"\""}, {"'"}},
       .string_prefixes = "l u u8 r lr ur u8r",
       .header_words = "#include #include_next #import #embed __has_include",
       .conversions = "diouxXeEfFgGaAcspn",
       .features = block_comments | c_backslashes | digit_separators | delimited_raw_strings},
      {.extensions = "java",
       .line_comment = "//",
       .quotes = {{.mark = R"(""")", .multiline = true}, {"\""}, {"'"}},
       .conversions = "bBhHsScCdoxXeEfgGaAtTn",
       .features = block_comments},
      {.extensions = "go",
       .line_comment = "//",
       .quotes = {{"\""}, {"'"}, {.mark = "`", .escapes = false, .multiline = true}},
       .conversions = "vTtbcdoOqxXUeEfFgGspw",
       .features = block_comments},
      {.extensions = "rs",
       .line_comment = "//",
       .quotes = {{.mark = "\"", .multiline = true}, {"'"}},
       .string_prefixes = "b c r br cr",
       .features = block_comments | nested_comments | hashed_raw_strings | lifetimes | format_macros},
      {.extensions = "js jsx mjs cjs ts tsx mts cts",
       .line_comment = "//",
       .quotes = {{"\""}, {"'"}, {.mark = "`", .multiline = true, .interpolation = "${"}},
       .header_words = "from import require",
       .conversions = "sdifjoOc",
       .features = block_comments | regex_literals},
      {.extensions = "py pyi pyw pyx pxd",
       .line_comment = "#",
       .quotes = {{.mark = R"(""")", .multiline = true}, {.mark = "'''", .multiline = true}, {"\""}, {"'"}},
       .string_prefixes = "b u r f t br rb fr rf tr rt",
       .conversions = "diouxXeEfFgGcrsa",
       .features = python_strings},
      fortran("f90 f95 f03 f08 f18 cuf", 0),
      fortran("f for f77 ftn", fixed_form),
  };
}

}  // namespace

bool Language::is_string_prefix(std::string_view word) const {
  return word.size() <= 3 && lists_word(string_prefixes, to_lower(word));
}

bool Language::is_header_word(std::string_view word) const {
  return has(fortran_lines) ? lists_word(header_words, to_lower(word)) : lists_word(header_words, word);
}

const Language* language_of(std::string_view path) {
  static const std::vector<Language> languages = known_languages();
  // `config.h.in` is a header with holes.
  if (path.ends_with(".in")) path.remove_suffix(3);
  const std::size_t dot = path.find_last_of("./");
  if (dot == path.npos || path[dot] != '.') return nullptr;
  const std::string extension = to_lower(path.substr(dot + 1));
  for (const Language& language : languages) {
    if (lists_word(language.extensions, extension)) return &language;
  }
  return nullptr;
}

}  // namespace mutatis
