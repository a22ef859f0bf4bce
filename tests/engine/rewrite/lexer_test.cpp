#include "engine/source/lexer.h"

#include <random>

#include <gtest/gtest.h>

namespace mutatis::test {
namespace {

/// The text with `‹›` around comments, `«»` around strings and `⟨⟩` around header names.
std::string marked(std::string_view file, std::string_view text) {
  std::string out;
  std::size_t at = 0;
  for (const Region& region : lex(text, *language_of(file))) {
    const bool comment = region.kind == Region::Kind::comment;
    const bool header = region.kind == Region::Kind::header;
    out.append(text.substr(at, region.begin - at)).append(comment ? "‹" : header ? "⟨" : "«");
    out.append(region.in(text)).append(comment ? "›" : header ? "⟩" : "»");
    at = region.end;
  }
  return out.append(text.substr(at));
}

void expect_lexes(std::string_view file, const std::string& expected) {
  std::string text = expected;
  for (const std::string_view mark : {"‹", "›", "«", "»", "⟨", "⟩"}) {
    for (std::size_t at = 0; (at = text.find(mark)) != text.npos;) text.erase(at, mark.size());
  }
  EXPECT_EQ(marked(file, text), expected);
}

TEST(Lexer, CFamily) {
  expect_lexes("a.c", "a ‹/* \" */› «\"/* \\\" \"» «'\"'» ‹// x \\\r\n y›\nz / 2");
  expect_lexes("a.cu", "# include ⟨<a//b.h>⟩\n#include ⟨\"c.h\"⟩\nif (include < 2) include(«\"x\"»);");
  expect_lexes("a.cpp", "1'000 + 0xab'cd'ef + «u8'a'» + «LR\"x()\")x\"» + VAR«\"(\"»");
  expect_lexes("a.h.in", "#error don«'t»\nint a;");
}

TEST(Lexer, JavaAndGo) {
  expect_lexes("A.java", "s = «\"\"\"\n a \" // b\n\"\"\"»; ‹// c›");
  expect_lexes("a.go", "s := «`a\\`» + «'`'» ‹// c›");
}

TEST(Lexer, Rust) {
  expect_lexes("a.rs", "fn f<'a>(x: &'a str) { «'x'»; «'\\''»; «br#\"a\"b\"#»; r#type ‹/* /* */ */› }");
  expect_lexes("a.rs", "println!(«\"{{a}} {»b«:>4}\"»); let s = «\"{c}\"»;");
}

TEST(Lexer, OnlyTheFormatStringOfARustMacroInterpolates) {
  expect_lexes("a.rs",
               "assert_eq!(f(«\"{a}\"», 1), «\"{b}\"», «\"{»c«}\"»); format!(«\"{»0«}\"», «\"{d}\"»)");
  expect_lexes("a.rs", "format!(«r#\"\"\\{»a«}\"\"#», «r\"{b}\"»)");
  expect_lexes("a.rs", "write!(f, ‹/* , */› «\"{»a«}\"»); info!(x = 1, «\"{»b«}\"»); if !(«\"{c}\"» == d)");
}

TEST(Lexer, JavaScript) {
  expect_lexes("a.js", "«`a ${» f({b: «`${»c«}`»}) «} d`» ‹// e›");
  expect_lexes("a.ts", "x = a / b / c; y = «/[/\"]\\//»g; return «/'/»; n! / 2");
  expect_lexes("a.tsx", "import a from ⟨'./a'⟩; require(⟨\"b\"⟩); Array.from(«'c'»); <a b={c} /></a>");
}

TEST(Lexer, JavaScriptLooksPastCommentsForARegex) {
  expect_lexes(
      "a.js", "x = [ ‹// one›\n ‹/* two */› «/'/», a ‹/* b, */› / 2 / c, d + «/'/», e++ / 2 / f.in / 2 / g]");
}

TEST(Lexer, AnApostropheInJsxTextOpensNoString) {
  expect_lexes("a.jsx", "<p>It's {name}, the users' {pet}</p>; return«'a'»; case«'b'»:");
}

TEST(Lexer, Python) {
  expect_lexes("a.py", "«'''a\n'#'''» «r'\\''» ‹# 'b›\nif«'c'»");
  expect_lexes("a.py", "«f\"{{a}} {»b[«'k'»]«!r:>{»w«}} \\N{DASH} {»x != y[1:]«}\"»");
}

TEST(Lexer, Fortran) {
  expect_lexes("a.f90", "call f(«'a\\'», «\"b &\n c\"») ‹! d›\n!$omp private(x)\nINCLUDE ⟨'e.h'⟩");
  expect_lexes("a.F", "‹C it's›\n      call c\n‹* b›\n");
}

TEST(Lexer, AnyTextGivesRegionsInOrder) {
  std::mt19937 random(2);
  const std::vector<std::string> pieces = {"\"",  "'", "`",  "\\", "/", "*",    "\n",      "#",
                                           "{",   "}", "${", "r",  "f", "R\"",  "(",       ")",
                                           "m!(", "1", "<",  "!",  " ", "\\N{", "#include"};
  for (const std::string_view file : {"a.c", "a.java", "a.go", "a.rs", "a.js", "a.py", "a.f90", "a.f"}) {
    for (int round = 0; round < 1000; ++round) {
      std::string text;
      for (std::size_t count = random() % 20; count > 0; --count) text += pieces[random() % pieces.size()];
      std::size_t at = 0;
      for (const Region& region : lex(text, *language_of(file))) {
        ASSERT_TRUE(at <= region.begin && region.begin <= region.end && region.end <= text.size())
            << file << text;
        at = region.end;
      }
    }
  }
}

}  // namespace
}  // namespace mutatis::test
