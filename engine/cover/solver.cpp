#include "engine/cover/solver.h"

#include <algorithm>
#include <utility>

#include "engine/core/error.h"

namespace mutatis::cover {
namespace {

constexpr std::size_t no_index = -1;
constexpr std::uint64_t most_remembered_answers = 1 << 22;
// Effort counts the factors read in failed checks. Asking the constraint itself costs far more than memory.
constexpr std::uint64_t most_effort = 1'000'000'000;
constexpr std::uint64_t effort_of_asking = 200;

}  // namespace

Solver::Solver(const std::vector<std::uint32_t>& sizes, const std::vector<CoverConstraint>& constraints,
               Dice& dice)
    : sizes_(sizes),
      dice_(dice),
      rules_on_(sizes.size()),
      cluster_of_(sizes.size(), no_index),
      decided_(sizes.size()) {
  rules_.reserve(constraints.size());
  std::uint64_t room = 8 * most_remembered_answers;
  for (const CoverConstraint& constraint : constraints) {
    Rule& rule = rules_.emplace_back(Rule{&constraint});
    std::uint64_t product = 1;
    for (const std::size_t factor : constraint.factors) {
      rules_on_[factor].push_back(&rule);
      product = std::min(product * sizes[factor], most_remembered_answers + 1);
    }
    if (product <= std::min(room, most_remembered_answers)) rule.answers.resize(product);
    room -= rule.answers.size();
  }
  form_clusters();
}

void Solver::form_clusters() {
  std::vector<bool> placed(rules_.size());
  for (std::size_t first = 0; first < rules_.size(); ++first) {
    if (placed[first]) continue;
    placed[first] = true;
    std::vector<Rule*> reached{&rules_[first]};
    for (std::size_t next = 0; next < reached.size(); ++next) {
      for (const std::size_t factor : reached[next]->constraint->factors) {
        if (std::exchange(cluster_of_[factor], clusters_.size()) != no_index) continue;
        for (Rule* rule : rules_on_[factor]) {
          if (!placed[rule - rules_.data()]) reached.push_back(rule);
          placed[rule - rules_.data()] = true;
        }
      }
    }
    clusters_.push_back({std::move(reached)});
  }
}

bool Solver::holds(Rule& rule, const CoverRow& row) {
  if (rule.answers.empty()) return rule.constraint->holds(row);
  std::size_t index = 0;
  for (const std::size_t factor : rule.constraint->factors) index = index * sizes_[factor] + row[factor];
  Answer& answer = rule.answers[index];
  if (answer == Answer::unknown) answer = rule.constraint->holds(row) ? Answer::yes : Answer::no;
  return answer == Answer::yes;
}

bool Solver::satisfies(const CoverRow& row) {
  return std::ranges::all_of(rules_, [&](Rule& rule) { return holds(rule, row); });
}

bool Solver::try_cell(CoverRow& row, Cell cell) {
  const std::uint32_t old = std::exchange(row[cell.factor], cell.value);
  const bool valid =
      std::ranges::all_of(rules_on_[cell.factor], [&](Rule* rule) { return holds(*rule, row); });
  row[cell.factor] = old;
  return valid;
}

bool Solver::complete(CoverRow& row, std::span<const Cell> cells) {
  std::ranges::fill(decided_, false);
  for (const Cell& cell : cells) {
    row[cell.factor] = cell.value;
    decided_[cell.factor] = true;
  }
  // Only the clusters of the cells are likely to fail, so they go first.
  for (const bool has_cell : {true, false}) {
    for (std::size_t cluster = 0; cluster < clusters_.size(); ++cluster) {
      const auto is_inside = [&](const Cell& cell) { return cluster_of_[cell.factor] == cluster; };
      if (std::ranges::any_of(cells, is_inside) == has_cell && !solve(cluster, row, cells)) return false;
    }
  }
  return true;
}

bool Solver::solve(std::size_t cluster, CoverRow& row, std::span<const Cell> cells) {
  Cluster& tied = clusters_[cluster];
  if (std::ranges::all_of(tied.rules, [&](Rule* rule) { return holds(*rule, row); })) return true;
  if (!passes_decided(tied.rules, row)) return false;
  std::vector<std::uint32_t> choice;
  for (const Cell& cell : cells) {
    if (cluster_of_[cell.factor] == cluster) choice.insert(choice.end(), {cell.factor, cell.value});
  }
  if (tied.impossible.contains(choice)) return false;
  for (std::uint64_t patience = 64;; patience *= 2) {
    patience_ = patience;
    const Answer answer = search(tied, row);
    if (answer == Answer::no) tied.impossible.insert(choice);
    if (answer != Answer::unknown) return answer == Answer::yes;
    for (std::size_t factor = 0; factor < row.size(); ++factor) {
      if (cluster_of_[factor] == cluster && !decided_[factor]) row[factor] = dice_.below(sizes_[factor]);
    }
  }
}

Solver::Answer Solver::search(const Cluster& cluster, CoverRow& row) {
  const std::size_t factor = next_factor(cluster);
  if (factor == no_index) return Answer::yes;
  decided_[factor] = true;
  Answer answer = Answer::no;
  for (std::uint32_t tried = 0; tried < sizes_[factor] && answer == Answer::no; ++tried) {
    if (passes_decided(rules_on_[factor], row)) {
      answer = search(cluster, row);
      if (answer == Answer::yes) return answer;
    } else if (effort_ > most_effort) {
      fail({},
           "the filters tie too many axes together to find which combinations they allow; "
           "write them as separate conditions on fewer axes");
    } else if (--patience_ == 0) {
      answer = Answer::unknown;
    }
    if (++row[factor] == sizes_[factor]) row[factor] = 0;
  }
  decided_[factor] = false;
  return answer;
}

bool Solver::passes_decided(std::span<Rule* const> rules, const CoverRow& row) {
  for (Rule* rule : rules) {
    const std::vector<std::size_t>& factors = rule->constraint->factors;
    if (!std::ranges::all_of(factors, [&](std::size_t factor) { return decided_[factor] != 0; })) continue;
    if (holds(*rule, row)) continue;
    ++rule->failures;
    effort_ += factors.size() + (rule->answers.empty() ? effort_of_asking : 0);
    return false;
  }
  return true;
}

std::size_t Solver::next_factor(const Cluster& cluster) const {
  std::size_t best = no_index;
  std::uint64_t best_failures = 0;
  std::uint64_t best_open = 1;
  for (const Rule* rule : cluster.rules) {
    std::size_t open_factor = no_index;
    std::uint64_t open = 0;
    for (const std::size_t factor : rule->constraint->factors) {
      if (decided_[factor]) continue;
      open_factor = factor;
      ++open;
    }
    if (open == 0 || rule->failures * best_open * best_open <= best_failures * open * open) continue;
    best = open_factor;
    best_failures = rule->failures;
    best_open = open;
  }
  return best;
}

}  // namespace mutatis::cover
