#include "io/tree/text_filter.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/fixtures.h"

void mutatis::test::fuzz(std::string_view input) {
  static TextFilter filter(
      {{{"real", "scalar_type"},
        {"x_n", "y", std::make_shared<RuleOptions>(RuleOptions{.scope = scope_strings})}}},
      ignore_warning);
  for (const char* name : {"a.cpp", "a.java", "a.go", "a.rs", "a.ts", "a.py", "a.f90", "a.f"}) {
    std::size_t end = 0;
    for (const Region& region : lex(input, *language_of(name))) {
      require(end <= region.begin && region.begin <= region.end && region.end <= input.size());
      end = region.end;
    }
    filter.rewrite(input, name);
  }
}
