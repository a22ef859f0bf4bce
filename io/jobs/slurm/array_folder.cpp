#include "io/jobs/slurm/array_folder.h"

#include <algorithm>
#include <filesystem>

#include <unistd.h>

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "io/system/output.h"

namespace mutatis {
namespace {

std::optional<std::uint64_t> submission_of(std::string_view array) {
  return parse_number<std::uint64_t>(array.substr(0, array.find('-')));
}

std::optional<SentJob> parse_sent_job(std::string_view line) {
  const auto next = [&] {
    const std::string_view word = line.substr(0, line.find(' '));
    line.remove_prefix(std::min(word.size() + 1, line.size()));
    return word;
  };
  const auto folder = parse_hash(next());
  const auto id = parse_hash(next());
  const auto digest = parse_hash(next());
  const auto seen = parse_number<std::uint32_t>(next());
  const auto task = parse_number<std::uint32_t>(next());
  if (!folder || !id || !digest || !seen || !task) return std::nullopt;
  return SentJob{*folder, {*id, *digest}, *seen, *task};
}

}  // namespace

void SentJob::append_line(std::string& index) const {
  index += fmt::format("{:016x} {:016x} {:016x} {} {}\n", folder, key.id, key.digest, seen, task);
}

std::vector<ArrayFolder> ArrayFolder::all() {
  std::vector<ArrayFolder> arrays;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(arrays_folder, error)) {
    if (submission_of(entry.path().filename().native())) arrays.emplace_back(entry.path().filename());
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    fail(Location(arrays_folder), "cannot list: {}", error.message());
  }
  std::ranges::sort(arrays, {}, [](const ArrayFolder& array) { return submission_of(array.name()); });
  return arrays;
}

std::string ArrayFolder::file(std::string_view name) const {
  return fmt::format("{}/{}/{}", arrays_folder, name_, name);
}

std::string ArrayFolder::log_of(std::uint64_t task) const { return file(fmt::format("logs/{}.log", task)); }

std::string ArrayFolder::log_pattern() const {
  // Slurm reads these characters in the working folder as part of the pattern, and the task would not start.
  const bool is_misread = std::filesystem::current_path().native().find_first_of("%\\") != std::string::npos;
  return is_misread ? "/dev/null" : file("logs/%a.log");
}

bool ArrayFolder::has_ended(std::uint64_t task) const {
  return access(file(fmt::format("logs/{}.end", task)).c_str(), F_OK) == 0;
}

std::vector<SentJob> ArrayFolder::read_index() const {
  const std::string path = file(index_name);
  const std::string text = read_file(path);
  if (!text.starts_with(index_header)) {
    fail(Location(path, 1), "this is not an index in format v1; it is damaged, or a newer mutatis wrote it");
  }
  std::vector<SentJob> jobs;
  for (const std::string_view line : split(trim(std::string_view(text).substr(index_header.size())), '\n')) {
    const std::optional<SentJob> job = parse_sent_job(line);
    if (!job)
      fail(Location(path, jobs.size() + 2), "this line is damaged; remove the folder to forget the array");
    jobs.push_back(*job);
  }
  return jobs;
}

void ArrayFolder::write_receipt(std::uint64_t job_id, std::string_view cluster) const {
  write_output(file("receipt"), fmt::format("{} {}\n", job_id, cluster));
}

std::optional<std::string> ArrayFolder::accepting_cluster() const {
  const std::string path = file("receipt");
  if (access(path.c_str(), F_OK) != 0) return std::nullopt;
  const std::string receipt = read_file(path);
  return std::string(trim(split(receipt, ' ').back()));
}

void ArrayFolder::remove() const {
  std::error_code ignored;
  std::filesystem::remove_all(file(""), ignored);
}

}  // namespace mutatis
