#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "engine/core/pipeline.h"
#include "io/tree/disk.h"

namespace mutatis {

/// The private folder of one run. It holds new files until they are swapped in, and old ones afterwards.
class RunFolder {
 public:
  /// The folder is made when the first name in it is asked for.
  RunFolder(Disk& disk, std::string path, unsigned threads = 1)
      : disk_(disk), path_(std::move(path)), counts_(threads) {}

  const std::string& path() const { return path_; }
  std::string path_of(std::string_view name) const;
  bool was_made() const { return made_; }
  void make();

  /// An unused name. Each thread has a subfolder, because threads that share one queue for its lock.
  std::string new_name(unsigned thread);

 private:
  Disk& disk_;
  std::string path_;
  std::mutex mutex_;
  bool made_ = false;
  std::vector<Pipeline::Isolated<std::size_t>> counts_;
};

}  // namespace mutatis
