#include "io/jobs/slurm/slurm_view.h"

#include <algorithm>

#include "engine/core/error.h"
#include "engine/core/text.h"

namespace mutatis {

std::optional<SlurmOwner> SlurmOwner::parse(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ':');
  if (parts.size() != 4 || parts[0] != "slurm") return std::nullopt;
  const auto number = parse_number<std::uint64_t>(parts[2]);
  return number ? std::optional(SlurmOwner{parts[1], *number, parts[3]}) : std::nullopt;
}

SlurmView::SlurmView() {
  const std::vector<ArrayFolder> folders = ArrayFolder::all();
  std::vector<std::optional<std::string>> clusters(folders.size());
  // Every receipt is read before the queue is first asked.
  std::ranges::transform(folders, clusters.begin(), &ArrayFolder::accepting_cluster);
  for (std::size_t i = folders.size(); i-- > 0;) {
    const std::string& name = folders[i].name();
    if (!clusters[i] && (!queue(false) || queue(false)->id_of(name) == 0)) continue;
    for (const SentJob& job : folders[i].read_index()) {
      placements_.push_back({job, static_cast<std::uint32_t>(arrays_.size())});
    }
    arrays_.push_back({name, clusters[i].value_or("")});
    older_than_queue_.insert(name);
  }
  std::ranges::sort(placements_, {},
                    [](const Placement& one) { return std::pair(one.job.folder, one.array); });
}

const SlurmView::Placement* SlurmView::find(std::uint64_t folder) const {
  const auto found =
      std::ranges::lower_bound(placements_, folder, {}, [](const Placement& one) { return one.job.folder; });
  return found != placements_.end() && found->job.folder == folder ? &*found : nullptr;
}

SlurmOwner SlurmView::owner_of(const Placement& placement) const {
  const Array& array = arrays_[placement.array];
  return {array.name, placement.job.task, array.cluster};
}

std::optional<TaskState> SlurmView::state_of(const SlurmOwner& task) {
  const std::scoped_lock lock(mutex_);
  const SlurmQueue* known = queue(false);
  if (known && known->id_of(task.array) == 0 && !older_than_queue_.contains(task.array)) {
    known = queue(true);
    older_than_queue_.emplace(task.array);
  }
  if (!known) return std::nullopt;
  const TaskState state = known->state_of(task.array, task.task);
  return state != TaskState::gone || is_our_cluster(task.cluster) ? std::optional(state) : std::nullopt;
}

const SlurmQueue* SlurmView::queue(bool afresh) {
  try {
    if (!is_unreachable_ && (afresh || !queue_)) queue_ = SlurmQueue::ask();
  } catch (const Error& error) {
    is_unreachable_ = true;
    trouble_ = split(error.what(), '\n').back();
  }
  return is_unreachable_ || !queue_ ? nullptr : &*queue_;
}

bool SlurmView::is_our_cluster(std::string_view cluster) {
  if (cluster.empty()) return true;
  try {
    if (!cluster_) cluster_ = SlurmConfig::ask().cluster;
  } catch (const Error& error) {
    is_unreachable_ = true;
    trouble_ = split(error.what(), '\n').back();
    return false;
  }
  if (cluster != cluster_ && trouble_.empty())
    trouble_ = fmt::format("they went to the cluster '{}'", cluster);
  return cluster == cluster_;
}

}  // namespace mutatis
