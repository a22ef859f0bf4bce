#include "io/jobs/slurm/slurm.h"

#include <gtest/gtest.h>

namespace mutatis {
namespace {

TEST(SlurmConfig, TakesTheLowerOfTheTwoLimitsOnAnArray) {
  const std::string text =
      "Configuration data as of 2024-05-01T10:00:00\nClusterName             = hpc\n"
      "MaxArraySize            = 5000\nMaxJobCount             = 70000\n";
  EXPECT_EQ(SlurmConfig::parse(text).cluster, "hpc");
  EXPECT_EQ(SlurmConfig::parse(text).array_tasks, 5000);
  EXPECT_EQ(SlurmConfig::parse(text).max_job_count, 70000);
  EXPECT_EQ(
      SlurmConfig::parse(text + "SchedulerParameters     = defer,max_array_tasks=300,x=1\n").array_tasks,
      300);
}

TEST(SlurmQueue, ReadsEachWayOfListingTasks) {
  const SlurmQueue queue = SlurmQueue::parse(
      "7|4-8:2,11%2|PENDING|/a|b/.mutatis/slurm/1-0-aa/mutatis-task.sh\n"
      "7|0|COMPLETED|/a|b/.mutatis/slurm/1-0-aa/mutatis-task.sh\n"
      "7|1|COMPLETING|/a|b/.mutatis/slurm/1-0-aa/mutatis-task.sh\n"
      "8|0-999|CANCELLED|/a/.mutatis/slurm/1-1-aa/mutatis-task.sh\n"
      "9|N/A|RUNNING|/home/other/a name\nwith two lines\n"
      "10|0-9|PENDING|(null)\n");
  for (const int task : {4, 6, 8, 11}) EXPECT_EQ(queue.state_of("1-0-aa", task), TaskState::waiting);
  for (const int task : {0, 5, 12}) EXPECT_EQ(queue.state_of("1-0-aa", task), TaskState::gone);
  EXPECT_EQ(queue.state_of("1-0-aa", 1), TaskState::started);
  EXPECT_EQ(queue.id_of("1-0-aa"), 7);
  EXPECT_EQ(queue.id_of("1-1-aa"), 0);
  EXPECT_EQ(queue.size(), 18);
}

}  // namespace
}  // namespace mutatis
