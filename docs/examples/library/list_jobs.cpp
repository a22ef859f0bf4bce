// Lists the jobs of a filtered sweep.
#include <iostream>

#include <mutatis/sweep.h>

int main() try {
  const mutatis::JobList jobs({.sources = {"lr=1e-3,1e-2", "batch=32,64,128"},
                               .words = {"python", "train.py"},
                               .where = {"lr * batch < 1"}});
  std::cout << jobs.count() << " jobs\n";
  jobs.each([](const mutatis::JobView& job) {
    std::cout << job.index() << " lr=" << job.parameter("lr").value_or("?") << ": " << job.shell() << '\n';
    return true;
  });
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
