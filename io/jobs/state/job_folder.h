#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "io/system/file.h"

namespace mutatis {

/// What a job is, for resuming. The id follows its parameters, and the digest all that it runs.
struct JobKey {
  std::uint64_t id = 0;
  std::uint64_t digest = 0;

  bool operator==(const JobKey&) const = default;
};

/// A number that is written as 16 hex digits.
std::optional<std::uint64_t> parse_hash(std::string_view digits);

/// One line of a job's history.
struct JobRecord {
  enum class State : std::uint8_t { running, done, failed };

  State state = State::failed;
  JobKey key;
  /// Who wrote it: `local:...` or `slurm:...`. Empty if a power cut has left the record unreadable.
  std::string owner;
  std::string reason;

  std::string line() const;
};

/// A running job touches its record this often, and counts as lost after this long without a touch, where
/// nothing better is known about its owner.
inline constexpr std::chrono::seconds heartbeat_interval{20};
inline constexpr std::chrono::seconds heartbeat_lease{180};

/// A job's folder. Its history is the files `job.state.1`, `job.state.2` and so on, and the last one counts.
///
/// A record never changes and is never removed. It appears whole, by link(2), which only one writer can win,
/// on NFS too. So writing the next record succeeds only if nothing has happened since the last was read.
/// That one step claims a job, takes over from a dead owner, and keeps an owner that was wrongly given up
/// for dead from writing a result. The batch script keeps the same protocol in shell.
class JobFolder {
 public:
  explicit JobFolder(std::string path) : path_(std::move(path)) {}

  std::string file(std::string_view name) const;

  /// The number of the last record, or 0. The search starts after `known`.
  std::uint32_t last(std::uint32_t known = 0) const;
  JobRecord read(std::uint32_t number) const;
  /// Writes record `number`, and the folder where needed. False if someone else wrote it first.
  bool append(std::uint32_t number, const JobRecord& record) const;
  bool has(std::uint32_t number) const;

  /// Touches a `running` record. False if someone has taken the job over.
  bool renew(std::uint32_t number) const;
  bool is_touched_lately(std::uint32_t number) const;

  /// An empty file in place of any old one, which a process left from an earlier try may still hold open.
  Descriptor create(std::string_view name) const;
  void write(std::string_view name, std::string_view bytes) const;

 private:
  std::string record_file(std::uint32_t number) const;

  std::string path_;
};

/// Makes a folder and those above it, unless they exist.
void make_folders(const std::string& path);

}  // namespace mutatis
