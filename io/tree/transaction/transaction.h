#pragma once

#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "engine/core/pipeline.h"
#include "io/tree/transaction/journal.h"
#include "io/tree/transaction/swapper.h"

namespace mutatis {

/// A new, hidden path in `folder`, for what is not yet to be seen.
std::string unique_stage_in(std::string_view folder);

/// Changes every file or none. New files are staged in folder(); what is not committed is thrown away.
class Transaction {
 public:
  /// Durable, and recorded for undo in the journal of the current folder.
  Transaction(Disk& disk, const Pipeline& pipeline);
  /// For copies, which can be made again: staged in `near`, never synced, and forgotten afterwards.
  Transaction(Disk& disk, const Pipeline& pipeline, const std::string& near);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  RunFolder& folder() { return folder_; }

  /// Call after staging, from any thread. In a large run the disk then writes while the rest is staged,
  /// which leaves little for the commit's sync to wait for.
  void note_staged(std::size_t bytes);

  /// `poll` is called between steps, and may throw. Any error rolls back.
  void commit(Plan plan, const std::function<void()>& poll);

 private:
  void stage_moves(Plan& plan);
  [[noreturn]] void roll_back(Swapper& swapper, std::string_view reason);
  void tidy_journal(const Plan& plan, const Swapper& swapper);

  Disk& disk_;
  Stats* stats_;
  std::unique_ptr<Journal> journal_;
  RunFolder folder_;
  bool keep_folder_ = false;
  std::mutex flush_mutex_;
  std::size_t unflushed_bytes_ = 0;
  std::future<void> flush_;
};

}  // namespace mutatis
