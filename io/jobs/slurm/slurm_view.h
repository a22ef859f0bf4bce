#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "io/jobs/slurm/array_folder.h"
#include "io/jobs/slurm/slurm.h"

namespace mutatis {

/// One task of one of our arrays.
struct SlurmOwner {
  std::string_view array;
  std::uint64_t task = 0;
  std::string_view cluster;

  /// From `slurm:ARRAY:TASK:CLUSTER`, which must outlive the result.
  static std::optional<SlurmOwner> parse(std::string_view text);
};

/// The arrays that were sent from this folder, and what has become of their tasks. Slurm is asked only when
/// an answer needs it, and as a rule only once. Any thread may call.
class SlurmView {
 public:
  struct Placement {
    SentJob job;
    std::uint32_t array;
  };

  SlurmView();

  /// The latest sending of a job with this folder_hash, or null.
  const Placement* find(std::uint64_t folder) const;
  SlurmOwner owner_of(const Placement& placement) const;

  /// Nothing if Slurm does not answer, or the task is on another cluster.
  std::optional<TaskState> state_of(const SlurmOwner& task);
  /// Why state_of gave nothing.
  const std::string& trouble() const { return trouble_; }

 private:
  struct Array {
    std::string name;
    std::string cluster;
  };

  const SlurmQueue* queue(bool afresh);
  bool is_our_cluster(std::string_view cluster);

  std::vector<Array> arrays_;
  /// By folder, and the latest first.
  std::vector<Placement> placements_;

  std::mutex mutex_;
  std::optional<SlurmQueue> queue_;
  /// The arrays known to have been sent before `queue_` was asked. Only of them does absence mean an end.
  std::set<std::string, std::less<>> older_than_queue_;
  std::optional<std::string> cluster_;
  bool is_unreachable_ = false;
  std::string trouble_;
};

}  // namespace mutatis
