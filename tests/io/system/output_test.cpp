#include "io/system/output.h"

#include <gtest/gtest.h>

#include "tests/support/fixtures.h"

namespace mutatis {
namespace {

TEST(Output, WithoutACommitTheOldFileStays) {
  const test::ScratchFolder folder;
  test::put_file("out", "old");
  Output("out").write("new");
  EXPECT_EQ(test::shell("ls -A; cat out"), "out\nold");
}

TEST(Output, KeepsTheModeAndWritesThroughALink) {
  const test::ScratchFolder folder;
  test::shell("echo old > real; chmod 640 real; ln -s real link");
  write_output("link", "new\n");
  EXPECT_EQ(test::shell("cat real; stat -c %a real; readlink link; ls -A"), "new\n640\nreal\nlink\nreal\n");
}

TEST(ReadText, DropsAByteOrderMark) {
  const test::ScratchFolder folder;
  test::put_file("utf8", "\xef\xbb\xbfz");
  test::put_file("utf16", std::string_view("\xff\xfez\0\xe9\0", 6));
  EXPECT_EQ(read_text("utf8"), "z");
  EXPECT_EQ(read_text("utf16"), "zé");
}

}  // namespace
}  // namespace mutatis
