#pragma once

#include <map>
#include <random>
#include <string>
#include <vector>

#include "engine/core/text.h"

namespace mutatis::test {

/// A random sweep file, with the jobs that plain nested loops make of it.
class RandomSweep {
 public:
  using Parameters = std::vector<std::pair<std::string, int>>;

  explicit RandomSweep(unsigned seed) : random_(seed) {
    std::vector<std::string> grids;
    for (int count = 1 + (below(3) == 0); count > 0; --count) {
      next_key_ = 0;
      const Part part = grid(1 + below(5), 1);
      grids.push_back(part.yaml);
      jobs.insert(jobs.end(), part.jobs.begin(), part.jobs.end());
    }
    yaml = "sweep: [" + join(grids, ", ") + "]\nwhere:\n- 'true'\n";
    for (int count = below(4); count > 0; --count) add_filter();
  }

  std::string yaml;
  std::vector<Parameters> jobs;

 private:
  struct Part {
    std::string yaml;
    std::vector<Parameters> jobs;
  };

  int below(int bound) { return static_cast<int>(random_() % bound); }

  Part values(int count) {
    const std::string key = "k" + std::to_string(next_key_++);
    keys_ = std::max(keys_, next_key_);
    // Values of one and two digits, so that lines change length.
    const int first = below(2) * 8;
    Part part;
    std::vector<std::string> items;
    for (int value = first; value < first + count; ++value) {
      part.jobs.push_back({{key, value}});
      items.push_back(std::to_string(value));
    }
    part.yaml = key + ": [" + join(items, ", ") + "]";
    return part;
  }

  Part axis(int depth) {
    const std::string label = "label" + std::to_string(next_label_++);
    const int form = below(5);
    if (form == 0) {
      const int count = 1 + below(3);
      Part zip = values(count);
      const Part other = values(count);
      for (int i = 0; i < count; ++i) zip.jobs[i].push_back(other.jobs[i][0]);
      return {label + ": {zip: {" + zip.yaml + ", " + other.yaml + "}}", zip.jobs};
    }
    if (form != 1 || depth == 0) return values(1 + below(4));
    Part first = grid(below(3), depth - 1);
    const Part second = grid(1, depth - 1);
    first.jobs.insert(first.jobs.end(), second.jobs.begin(), second.jobs.end());
    return {label + ": {cases: [" + first.yaml + ", " + second.yaml + "]}", first.jobs};
  }

  Part grid(int axes, int depth) {
    std::vector<std::string> entries;
    std::vector<Parameters> product(1);
    for (; axes > 0; --axes) {
      const Part next = axis(depth);
      entries.push_back(next.yaml);
      std::vector<Parameters> longer;
      for (const Parameters& head : product) {
        for (const Parameters& tail : next.jobs) {
          Parameters& job = longer.emplace_back(head);
          job.insert(job.end(), tail.begin(), tail.end());
        }
      }
      product = std::move(longer);
    }
    return {"{" + join(entries, ", ") + "}", product};
  }

  /// Drops the jobs that have both keys, and whose sum of them leaves a certain remainder.
  void add_filter() {
    const std::string a = "k" + std::to_string(below(keys_));
    const std::string b = "k" + std::to_string(below(keys_));
    const int remainder = below(3);
    yaml += "- (" + a + " + " + b + ") % 3 != " + std::to_string(remainder) + "\n";
    std::erase_if(jobs, [&](const Parameters& job) {
      std::map<std::string, int> map(job.begin(), job.end());
      return map.contains(a) && map.contains(b) && (map[a] + map[b]) % 3 == remainder;
    });
  }

  std::mt19937 random_;
  int next_key_ = 0;
  int next_label_ = 0;
  int keys_ = 0;
};

}  // namespace mutatis::test
