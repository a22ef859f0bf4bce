#include "io/tree/transaction/plan.h"
#include "tests/fuzz/fuzz.h"

void mutatis::test::fuzz(std::string_view input) {
  const std::string stored = Plan::parse(input, "/top", Location("input")).str("/top");
  require(Plan::parse(stored, "/top", Location("stored")).str("/top") == stored);
}
