#include "io/formats/rule_table.h"

#include <gtest/gtest.h>

#include "tests/support/fixtures.h"

namespace mutatis::test {
namespace {

std::string pairs_in(std::string_view name, std::string_view text, RuleTableOptions options = {}) {
  std::string listed;
  for (const RulePair& pair : parse_rule_table(text, Location(name), options)) {
    listed += "[" + pair.from + "|" + pair.to + "]";
  }
  return listed;
}

TEST(RuleTable, ReadsTablesAsPeopleSaveThem) {
  for (const std::string_view name : {"t.csv", "t.tsv", "t.txt"}) {
    for (const std::string_view text :
         {"a\tb\nc\td", "a,b\r\n\r\nc,d\r\n", "a;b\rc;d\r", "a->b\n# note\n#\nc -> d\n",
          " a , b \n,\nc,d,,\n", "Old,New\na,b\nc,d\n", "Renames\nFROM\tTO\na\tb\nc\td\n",
          "Title;\n;\nbefore;after\na;b\nc;d\n", "sep=;\na;b\nc;d\n", "why,new,old\nx,b,a\n,d,c\n",
          "\"old\"\t\"new\"\n\"a\"\t\"b\"\n\"c\"\t\"d\"\n"}) {
      EXPECT_EQ(pairs_in(name, text), "[a|b][c|d]") << name << ": " << text;
    }
  }
}

TEST(RuleTable, KeysMayHoldOtherSeparators) {
  EXPECT_EQ(pairs_in("t.tsv", "\"a.h\"\t\"b.h\"\n#if\t#ifdef\nf(a,b)\tp->q"),
            "[\"a.h\"|\"b.h\"][#if|#ifdef][f(a,b)|p->q]");
  EXPECT_EQ(pairs_in("t.csv", "\"a,b\",\" c\"\np->x,p->y"), "[a,b| c][p->x|p->y]");
  EXPECT_EQ(pairs_in("t.txt", "p->x -> p->y\nf(a,b)->g"), "[p->x|p->y][f(a,b)|g]");
}

TEST(RuleTable, OnlyTheFirstRowIsAHeader) {
  EXPECT_EQ(pairs_in("t.csv", "cuda,hip\nold,new\n"), "[cuda|hip][old|new]");
  EXPECT_EQ(pairs_in("t.csv", "cuda,hip,since\na,b,5\n", {.header = true}), "[a|b]");
}

TEST(RuleTable, ABackwardsHeaderIsNotGuessedAt) {
  EXPECT_EQ(error_of([] { pairs_in("t.csv", "new,old\nb,a\n"); }),
            "t.csv:1: this row could be a header or a rule; give --header, or move it down");
  EXPECT_EQ(pairs_in("t.csv", "new,old\nb,a\n", {.header = true}), "[a|b]");
  EXPECT_EQ(pairs_in("t.csv", "to,from\nfrom,to\n"), "[to|from][from|to]");
}

TEST(RuleTable, BlanksCountInExactRules) {
  EXPECT_EQ(pairs_in("t.tsv", "a \t b\n", {.keep_blanks = true}), "[a | b]");
}

TEST(RuleTable, AnOddRowIsALocatedError) {
  EXPECT_EQ(error_of([] { pairs_in("t.tsv", "a\tb\nc d\n"); }),
            "t.tsv:2: expected the old and the new text, separated by a tab, but found 1 cell");
  EXPECT_EQ(error_of([] { pairs_in("t.csv", "a,b\nc,d,e\n"); }),
            "t.csv:2: expected the old and the new text, separated by ',', but found 3 cells");
}

}  // namespace
}  // namespace mutatis::test
