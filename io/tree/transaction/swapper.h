#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "io/tree/transaction/plan.h"
#include "io/tree/transaction/run_folder.h"

namespace mutatis {

/// Carries steps out, forwards or backwards. Each path changes in one atomic call.
///
/// One renameat2 does a step where the file system allows it. Steps that are refused, as on NFS or across
/// mount points, are done together afterwards: back up, copy beside the target if need be, sync, rename.
class Swapper {
 public:
  Swapper(Disk& disk, const RunFolder& folder, const std::vector<Step>& steps)
      : disk_(disk), folder_(folder), steps_(steps), reverted_(steps.size()) {}

  /// Calls `poll` between steps. If anything throws, roll_back() undoes what was done.
  void apply(const std::function<void()>& poll);
  void roll_back();

  /// Takes back the steps with these numbers. With `touch`, restored files get the current time.
  void revert(std::vector<std::size_t> numbers, bool touch);

  /// Deletes any copies that a failed or killed run left beside their targets.
  void remove_temporaries();

  /// Where a step's old file is kept if it was not exchanged.
  std::string spare_path(const Step& step) const;
  /// Where its old file is, if the step has happened.
  std::string backup_path(const Step& step) const;

 private:
  struct Placement {
    std::size_t step;
    std::string source;
  };

  void check_unchanged(const Step& step, bool after_backup) const;
  bool try_renameat2(const Step& step);
  void apply_refused(std::span<const std::size_t> numbers, const std::function<void()>& poll);
  void place(const std::vector<Placement>& placements, const std::function<void(std::size_t)>& before,
             const std::function<void(std::size_t)>& after);
  void make_folder(const Step& step, const Fingerprint& folder, bool may_exist);
  void remove_folder(const Step& step);
  std::string temporary_path(std::size_t number) const;

  Disk& disk_;
  const RunFolder& folder_;
  const std::vector<Step>& steps_;
  std::vector<std::size_t> applied_;
  std::vector<bool> reverted_;
};

}  // namespace mutatis
