// The least that a rewrite must do: read every file on all cores, and write the changed ones and sync.
// It is given the names, so it does not even walk the tree.
// usage: disk_floor LIST [CHANGED_LIST NEW_FOLDER]
#include <atomic>
#include <string>
#include <thread>
#include <unordered_set>
#include <vector>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/core/text.h"
#include "io/system/file.h"

int main(int argc, char** argv) {
  using namespace mutatis;
  const std::string list = read_file(argv[1]);
  const std::string changed_list = argc > 2 ? read_file(argv[2]) : "";
  const std::vector<std::string_view> paths = split(trim(list), '\n');
  const std::vector<std::string_view> changed_paths = split(changed_list, '\n');
  const std::unordered_set<std::string_view> changed(changed_paths.begin(), changed_paths.end());
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  const auto work = [&](unsigned thread) {
    const std::string folder = argc > 3 ? std::string(argv[3]) + "/" + std::to_string(thread) + "/" : "";
    if (argc > 3) mkdir(folder.c_str(), 0700);
    std::vector<char> buffer(1 << 18);
    for (std::size_t i = 0; (i = next++) < paths.size();) {
      const Descriptor in(open(std::string(paths[i]).c_str(), O_RDONLY));
      const bool copies = changed.contains(paths[i]);
      const Descriptor out(copies ? creat((folder + std::to_string(i)).c_str(), 0600) : -1);
      for (ssize_t size = std::ssize(buffer); size == std::ssize(buffer);) {
        size = read(in.get(), buffer.data(), buffer.size());
        if (size < 0 || (copies && !write_all(out.get(), {buffer.data(), buffer.data() + size})))
          failed = true;
      }
    }
  };
  std::vector<std::thread> threads;
  for (unsigned i = 0; i < std::thread::hardware_concurrency(); ++i) threads.emplace_back(work, i);
  for (std::thread& thread : threads) thread.join();
  return failed || (argc > 3 && syncfs(Descriptor(open(argv[3], O_RDONLY)).get()) != 0);
}
