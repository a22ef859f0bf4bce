// Fails the Nth call to the file system, for every N. A lasting fault also stands for a killed process: after
// it, nothing more reaches the disk.
#include <gtest/gtest.h>
#include <unistd.h>

#include "tests/io/tree/trees.h"

namespace mutatis::test {
namespace {

namespace fs = std::filesystem;

enum class FileSystem : std::uint8_t { local, nfs, other_mount };

class FaultyDisk : public Disk {
 public:
  explicit FaultyDisk(FileSystem kind, int failing_call = -1, bool lasting = false)
      : kind_(kind), failing_call_(failing_call), lasting_(lasting) {}

  bool has_failed() const { return failing_call_ >= 0 && calls_ > failing_call_; }

  bool sync(const std::string& /*folder*/, Reach /*reach*/) override {
    return (errno = fault("sync", {}, {})) == 0;
  }

 private:
  int fault(std::string_view call, std::string_view from, std::string_view to) override {
    const int number = calls_++;
    if (number == failing_call_ || (lasting_ && number > failing_call_)) return EIO;
    const auto in_journal = [](std::string_view path) { return path.find("/.mutatis/") != path.npos; };
    if (kind_ == FileSystem::other_mount && in_journal(from) != in_journal(to)) return EXDEV;
    return kind_ == FileSystem::nfs && call == "renameat2" ? EINVAL : 0;
  }

  FileSystem kind_;
  int failing_call_;
  bool lasting_;
  int calls_ = 0;
};

class Faults : public testing::TestWithParam<std::tuple<FileSystem, bool>> {
 protected:
  void SetUp() override {
    plant();
    old_ = snapshot();
    FaultyDisk disk(kind_);
    write_tree(rules_, disk);
    new_ = snapshot();
    ASSERT_EQ(read_file("link"), "right");
    ASSERT_EQ(read_file("left/right.h"), "right left");
  }

  /// Edits, plain moves, a swap, a renamed folder, a link, and a file that trades names with a folder.
  static void plant() {
    for (const fs::path& item : std::vector<fs::path>(fs::directory_iterator("."), {})) fs::remove_all(item);
    put_file("edited.c", "left");
    put_file("left.h", "left 1");
    put_file("right.h", "unchanged");
    put_file("left_dir/a", "left");
    put_file("left", "file");
    put_file("right/left.h", "left right");
    fs::create_symlink("left_dir/a", "link");
    fs::permissions("edited.c", fs::perms(0751));
    fs::permissions("left_dir", fs::perms(0750));
    setxattr("edited.c", "user.note", "kept", 4, 0);
  }

  /// Whatever state a run was left in, no file is lost or half written.
  void expect_whole_files() const {
    for (const auto& [path, state] : snapshot()) {
      const bool is_temporary = path.find(".mutatis-") != path.npos;
      const auto is_in = [&, &p = path, &s = state](const Snapshot& tree) {
        return tree.contains(p) && tree.at(p) == s;
      };
      EXPECT_TRUE(is_temporary || fs::is_directory(path) || is_in(old_) || is_in(new_)) << path;
    }
  }

  ScratchFolder folder_;
  const FileSystem kind_ = std::get<0>(GetParam());
  const bool lasting_ = std::get<1>(GetParam());
  const RuleSet rules_ = rules_of({{"left", "right"}, {"right", "left"}});
  Snapshot old_;
  Snapshot new_;
};

TEST_P(Faults, AWriteEndsWhollyOldOrWhollyNew) {
  for (int call = 0;; ++call) {
    SCOPED_TRACE(call);
    plant();
    FaultyDisk disk(kind_, call, lasting_);
    FaultyDisk sound(kind_);
    const std::string error = error_of([&] { write_tree(rules_, disk); });
    if (error == "no error") {
      ASSERT_EQ(snapshot(), new_);
      undo_tree(sound);
    } else if (snapshot() != old_) {
      ASSERT_TRUE(lasting_) << error;
      ASSERT_NE(error.find("'mutatis undo'"), error.npos) << error;
      expect_whole_files();
      ASSERT_NE(error_of([&] { write_tree(rules_, sound); }).find("'mutatis undo'"), error.npos);
      undo_tree(sound);
    }
    ASSERT_EQ(snapshot(), old_) << error;
    if (!disk.has_failed()) break;
  }
}

TEST_P(Faults, AFailedUndoCanBeRunAgain) {
  for (int call = 0;; ++call) {
    SCOPED_TRACE(call);
    plant();
    FaultyDisk disk(kind_, call, lasting_);
    FaultyDisk sound(kind_);
    write_tree(rules_, sound);
    if (error_of([&] { undo_tree(disk); }) != "no error") {
      expect_whole_files();
      undo_tree(sound);
    }
    ASSERT_EQ(snapshot(), old_);
    if (!disk.has_failed()) break;
  }
}

INSTANTIATE_TEST_SUITE_P(OnceAndLastingly, Faults,
                         testing::Combine(testing::Values(FileSystem::local, FileSystem::nfs,
                                                          FileSystem::other_mount),
                                          testing::Bool()));

}  // namespace
}  // namespace mutatis::test
