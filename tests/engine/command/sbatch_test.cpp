#include "engine/command/sbatch.h"

#include <gtest/gtest.h>

#include "tests/support/fixtures.h"

namespace mutatis {
namespace {

TEST(SbatchDirective, QuotesOnlyWhatSbatchWouldMisread) {
  EXPECT_EQ(sbatch_directive("exclusive", ""), "#SBATCH --exclusive\n");
  EXPECT_EQ(sbatch_directive("output", "logs/%x_$a.out"), "#SBATCH --output=logs/%x_$a.out\n");
  EXPECT_EQ(sbatch_directive("comment", R"(it's "a" #1 \)"), R"(#SBATCH --comment="it's \"a\" #1 \\")"
                                                             "\n");
}

TEST(SbatchDirective, RefusesWhatWouldBecomeAnotherLineOrOption) {
  EXPECT_EQ(test::error_of([] { sbatch_directive("comment", "a\nrm x"); }),
            "the value of the sbatch option 'comment' must be one line");
  EXPECT_EQ(test::error_of([] { sbatch_directive("mem --x", "1"); }),
            "'mem --x' is not the name of an sbatch option");
}

}  // namespace
}  // namespace mutatis
