#include "io/formats/rule_table.h"
#include "tests/fuzz/fuzz.h"

void mutatis::test::fuzz(std::string_view input) {
  for (const bool flag : {false, true}) {
    for (const RulePair& pair :
         parse_rule_table(input, Location("input"), {.header = flag, .keep_blanks = flag})) {
      require(pair.from.size() + pair.to.size() <= input.size() && pair.location.line() > 0);
    }
  }
}
