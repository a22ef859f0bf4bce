#include <gtest/gtest.h>

#include "mutatis/rewrite.h"
#include "mutatis/sweep.h"
#include "tests/support/fixtures.h"

namespace mutatis {
namespace {

TEST(Library, RewritesManyTextsWithRulesCompiledOnce) {
  TextRewriter rewriter({.pairs = {{"real", "ntype"}}, .prefix = {"acc"}, .scope = {"code"}});
  EXPECT_EQ(rewriter.rewrite("accreal THReal; // real", "a.c"), "accntype THNtype; // real");
  EXPECT_EQ(rewriter.rewrite("REAL = 'real'", "a.py"), "NTYPE = 'real'");
}

TEST(Library, PreviewsWritesUndoesAndCopiesATree) {
  const test::ScratchFolder folder;
  test::put_file("src/real.c", "real x;\n");
  const RewriteRules rules{.pairs = {{"real", "ntype"}}};
  std::string diff;
  EXPECT_EQ(diff_tree(rules, {}, [&](std::string_view part) { diff += part; }).renames, 1);
  EXPECT_TRUE(diff.ends_with("-real x;\n+ntype x;\n"));
  EXPECT_EQ(write_tree(rules).edits, 1);
  EXPECT_EQ(read_file("src/ntype.c"), "ntype x;\n");
  undo_write();
  copy_tree({.pairs = {{"real", "{T}"}}}, {.paths = {"src"}}, {.out = "gen", .each = {"T=float,double"}});
  EXPECT_EQ(test::shell("cat src/real.c gen/float.c gen/double.c"), "real x;\nfloat x;\ndouble x;\n");
}

TEST(Library, VisitsAndWritesTheSelectedJobs) {
  const JobList jobs({.sources = {"n=range(1000000)", "v='a b',null"}, .words = {"x"}, .env = {"K=1"}},
                     {.range = {4, 7}});
  EXPECT_EQ(jobs.count(), 3);
  std::string seen;
  jobs.each([&](const JobView& job) {
    seen += fmt::format("{} {} {} {};", job.index(), job.parameter("v").value_or("-"), job.argv().back(),
                        job.env()[0]);
    return job.index() < 5;
  });
  EXPECT_EQ(seen, "4 a b a b K=1;5 - 2 K=1;");
  std::string text;
  jobs.write([&](std::string_view part) { text += part; });
  EXPECT_EQ(text, "K=1 x --n 2 --v 'a b'\nK=1 x --n 2\nK=1 x --n 3 --v 'a b'\n");
}

TEST(Library, ThrowsAndWarnsInsteadOfPrinting) {
  EXPECT_THROW(JobList({.sources = {"a=1,"}}), std::runtime_error);
  EXPECT_THROW(JobList({.sources = {"a=1"}}, {.shard = Selection::Shard{0, 0}}), std::runtime_error);
  std::string said;
  const JobList repeated({.sources = {"a=1,1"}}, {},
                         {.warn = [&](const std::string& message) { said = message; }});
  EXPECT_EQ(said, "a=1,1: the value 1 is repeated in 'a'");
}

}  // namespace
}  // namespace mutatis
