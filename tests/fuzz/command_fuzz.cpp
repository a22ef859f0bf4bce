#include "engine/core/text.h"
#include "tests/fuzz/exercise_sweep.h"

void mutatis::test::fuzz(std::string_view input) {
  SweepSources sources{.sources = {"n=1,[2,3]", "on=true,null", "_v=it's"}, .env = {"K={_v}"}};
  if (input.starts_with('-')) {
    for (const std::string_view word : split(input.substr(1), '\n')) sources.words.emplace_back(word);
  } else {
    sources.command = input;
  }
  exercise_sweep(sources);
}
