#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

/// All that is asked of sbatch, squeue and scontrol. Each call throws an Error in the program's own words.
namespace mutatis {

/// The defaults are those of slurm.conf(5).
struct SlurmConfig {
  std::string cluster;
  /// The tasks of one array, when they are numbered from 0.
  std::uint64_t array_tasks = 1001;
  std::uint64_t max_job_count = 10'000;

  static SlurmConfig ask();
  /// From the output of `scontrol show config`.
  static SlurmConfig parse(std::string_view text);
};

/// The MaxTime of each partition as Slurm writes it, and under the empty name that of the default one.
std::map<std::string, std::string, std::less<>> ask_time_limits();

enum class TaskState : std::uint8_t { gone, waiting, started };

/// What the controller held at one moment.
///
/// Our arrays are known by the path of their script and not by their job id. So an array is found even if its
/// submitter died before it learnt the id, and a job that later gets the same id is not mistaken for it.
class SlurmQueue {
 public:
  static SlurmQueue ask();
  /// From lines of `ARRAY_ID|TASKS|STATE|SCRIPT`.
  static SlurmQueue parse(std::string_view text);

  /// The jobs and tasks of all users that count against MaxJobCount.
  std::uint64_t size() const { return size_; }
  /// `array` is the name of the folder that holds the script.
  TaskState state_of(std::string_view array, std::uint64_t task) const;
  /// 0 unless some task of it has yet to end.
  std::uint64_t id_of(std::string_view array) const;

 private:
  struct Array {
    std::uint64_t id = 0;
    std::vector<TaskState> tasks;
  };

  std::map<std::string, Array, std::less<>> arrays_;
  std::uint64_t size_ = 0;
};

/// The name of every batch script of ours.
inline constexpr std::string_view batch_script_name = "mutatis-task.sh";

struct SbatchReply {
  std::uint64_t job_id;
  /// What it said on stderr, though it took the job.
  std::string remarks;
};

SbatchReply sbatch(const std::vector<std::string>& options, const std::string& script);

}  // namespace mutatis
