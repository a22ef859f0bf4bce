#include "tests/fuzz/exercise_sweep.h"

void mutatis::test::fuzz(std::string_view input) {
  exercise_sweep({
      .sources = {"n=0,-7,1e308", "x=a,[1,b],{k:1},null,true"},
      .derive = {"d=" + std::string(input)},
  });
  exercise_sweep({.sources = {"n=0,3", "x=a"}, .where = {std::string(input)}});
}
