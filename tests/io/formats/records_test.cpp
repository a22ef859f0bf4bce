#include <gtest/gtest.h>

#include "tests/support/sweeps.h"

namespace mutatis {
namespace {

/// The jobs in a file of records, or the error.
std::string jobs_in(const std::string& name, std::string_view bytes) {
  const test::ScratchFolder folder;
  test::put_file(name, bytes);
  try {
    return test::swept({.sources = {name}});
  } catch (const Error& error) {
    return error.what();
  }
}

TEST(TableRecords, EveryWayOfSavingGivesTheSameJobs) {
  for (const char* text : {
           "m,n,on\na b,1,true\nc,,false\n",
           "\xef\xbb\xbfm,n,on\r\na b,1,true\r\n\r\nc,,false",
           "m,n,on\ra b,1,true\rc,,false\r",
           "m;n;on\na b;1;true\n;;\nc;;false\n",
           "m\tn\ton\na b\t1\tTRUE\nc\t\tFALSE\n",
           "sep=;\nm;n;on\na b;1;true\nc;;false\n",
           "\n# a note; with, separators; in it\nm , n , on,\n a b , 1, true,\nc,, false,\n",
           "\"m\",\"n\",\"on\"\n\"a b\",\"1\",\"true\"\n\"c\",\"\",\"false\"\n",
           "m,n,on\na b,1,true\nm,n,on\nc,,false\n",
       }) {
    EXPECT_EQ(jobs_in("s.CSV", text), "--m 'a b' --n 1 --on\n--m c --no-on\n") << text;
  }
}

TEST(TableRecords, WhatIsAmbiguousIsRefusedByItsCause) {
  for (const auto& [text, cause] : std::vector<std::pair<const char*, const char*>>{
           {"My sweep\na,b\n1,2\n", "title"},
           {"Runs\na,b\n1,2\n", "title"},
           {"Runs,,\na,b,c\n1,2,3\n", "title"},
           {"Runs\na;b\n1;2\n", "title"},
           {"1,2\n3,4\n", "first row must name the keys"},
           {"a;lr\nx;0,5\n", "s.csv:2: '0,5' may be a number with a decimal comma"},
           {"a,a\n1,2\n", "s.csv:1: the header has 'a' twice"},
           {"a,b\n1,\"2\n", "s.csv:2: this quote is never closed"},
           {"a,b\n1,caf\xe9\n", "s.csv:2"},
           {"a,b\n", "empty"},
       }) {
    const std::string said = jobs_in("s.csv", text);
    EXPECT_NE(said.find(cause), std::string::npos) << text << said;
  }
}

TEST(JsonRecords, ValuesKeepTheirSpelling) {
  EXPECT_EQ(
      jobs_in("s.json", "\xef\xbb\xbf[{\"a\": 1.10 , \"b\": \"\\u00e9\", \"c\": NaN, \"a\": 1e-3}]\r\n"),
      "--a 1e-3 --b é --c NaN\n");
}

TEST(JsonRecords, BrokenJsonIsLocated) {
  for (const char* second_line :
       {R"({"a": 01}])", R"({"a": 1},])", R"({"a" 1}])", R"({"a": tru}])", R"({"a": 1}] 2)", R"({"a": 1}]])",
        R"({"a": "x}])", R"({"a": "x": 1}])", R"({"a": [1 2]}])", R"({"a": "\q"}])", R"({"a": 1)",
        R"({"a": [1}])", R"({"a": 1.}])", R"({"a": })", "3]"}) {
    const std::string said = jobs_in("s.json", std::string("[{\"a\": 1},\n") + second_line);
    EXPECT_TRUE(said.starts_with("s.json:2:")) << second_line << " gave " << said;
  }
  EXPECT_NE(jobs_in("s.json", "[{\"a\":" + std::string(100'000, '[') + "]").find("256"), std::string::npos);
}

TEST(JsonRecords, ALargeFileReadsTheSameInParts) {
  // The second text looks like the end of a record, which makes a guessed cut wrong.
  for (const std::string note : {"plain", "}, {"}) {
    std::vector<std::string> records;
    std::string expected;
    for (int i = 0; i < 20'000; ++i) {
      records.push_back(fmt::format(R"({{"k{}": {}, "note": "{}"}})", i / 7000, i, note));
      expected += fmt::format("--k{} {} --note {}\n", i / 7000, i, shell_quoted(note));
    }
    EXPECT_TRUE(jobs_in("s.json", "[" + join(records, ",\n") + "]") == expected);
    EXPECT_TRUE(jobs_in("s.jsonl", join(records, "\r\n")) == expected);
    records[15'000] = R"({"k": 01})";
    EXPECT_EQ(jobs_in("s.json", "[" + join(records, ",\n") + "]"),
              "s.json:15001:7: broken JSON: '01' is not a value");
    EXPECT_EQ(jobs_in("s.jsonl", join(records, "\n")), "s.jsonl:15001:7: broken JSON: '01' is not a value");
  }
}

}  // namespace
}  // namespace mutatis
