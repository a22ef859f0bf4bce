#include "engine/select/condition.h"

#include <algorithm>
#include <utility>

namespace mutatis {
namespace {

void add_conjuncts(Expression tree, std::vector<Condition>& conditions) {
  if (tree.op == Expression::Op::all) {
    for (Expression& child : tree.children) add_conjuncts(std::move(child), conditions);
    return;
  }
  std::vector<KeyId> keys;
  tree.collect_keys(keys);
  conditions.push_back({std::move(keys), [whole = std::move(tree)](Row& row) { return whole.holds(row); }});
}

/// A list matches itself, and each of its items.
Condition has_value(KeyId key, const Value& value) {
  const auto wanted = std::make_shared<const Value>(value);
  std::vector<Operand> choices = {Operand(Cell(*wanted))};
  for (const Value& item : wanted->items) choices.emplace_back(Cell(item));
  return {{key}, [key, wanted, choices](Row& row) {
            const Operand& actual = row.operand(key);
            return std::ranges::any_of(choices, [&](const Operand& choice) { return equal(actual, choice); });
          }};
}

bool surely_matches_nothing(const std::vector<Condition>& parts, const Schema& schema, const Space& space) {
  constexpr std::uint64_t most_tried = 1 << 22;
  return std::ranges::all_of(space.grids(), [&](const Grid& grid) {
    Row row(schema, grid);
    const auto never_holds = [&](const Cluster& cluster) { return cluster.find(row, most_tried) == false; };
    try {
      return std::ranges::any_of(clusters_of(parts, schema, grid), never_holds);
    } catch (const Error&) {
      // A derived key failed in a job that another filter may drop. If none does, the filters say so.
      return false;
    }
  });
}

Condition exclusion(const Value& match, const Schema& schema, const Space& space, const Warn& warn) {
  std::vector<Condition> parts;
  std::vector<KeyId> keys;
  for (const auto& [name, value] : match.as_map("each exclusion")) {
    keys.push_back(schema.resolve(name.text, name.location));
    parts.push_back(has_value(keys.back(), value));
  }
  if (parts.empty()) fail(match.location, "an empty exclusion would drop every job");
  if (surely_matches_nothing(parts, schema, space))
    warn(located(match.location, "this exclusion drops nothing"));
  return {keys, [parts](Row& row) {
            return !std::ranges::all_of(parts, [&](const Condition& part) { return part.holds(row); });
          }};
}

}  // namespace

std::vector<Condition> compile_filters(const std::vector<Value>& where, const std::vector<Value>& exclude,
                                       const Schema& schema, const Space& space, const Warn& warn) {
  std::vector<Condition> conditions;
  conditions.reserve(exclude.size() + where.size());
  for (const Value& match : exclude) conditions.push_back(exclusion(match, schema, space, warn));
  for (const Value& text : where) add_conjuncts(schema.compile(text, "where"), conditions);
  return conditions;
}

bool Cluster::holds(Row& row) const {
  std::optional<Error> failure;
  for (const Condition* condition : conditions) {
    try {
      if (!condition->holds(row)) return false;
    } catch (const Error& error) {
      if (!failure) failure = row.in_this_job(error, condition->keys);
    }
  }
  if (failure) throw Error(*failure);
  return true;
}

std::optional<bool> Cluster::find(Row& row, std::uint64_t most) const {
  row.seek(axes, 0);
  for (; most > 0; --most) {
    if (holds(row)) return true;
    if (!row.advance(axes)) return false;
  }
  return std::nullopt;
}

std::vector<Cluster> clusters_of(std::span<const Condition> conditions, const Schema& schema,
                                 const Grid& grid) {
  std::vector<Cluster> clusters;
  for (const Condition& condition : conditions) {
    const std::vector<std::size_t> axes = schema.axes_behind(condition.keys, grid);
    const auto is_apart = [&](const Cluster& other) {
      return other.axes != axes && std::ranges::find_first_of(other.axes, axes) == other.axes.end();
    };
    const auto tied = std::stable_partition(clusters.begin(), clusters.end(), is_apart);
    Cluster merged = tied == clusters.end() ? Cluster() : std::exchange(*tied, {});
    for (auto other = tied; other != clusters.end(); ++other) {
      merged.axes.insert(merged.axes.end(), other->axes.begin(), other->axes.end());
      merged.conditions.insert(merged.conditions.end(), other->conditions.begin(), other->conditions.end());
    }
    clusters.erase(tied, clusters.end());
    merged.conditions.push_back(&condition);
    merged.axes.insert(merged.axes.end(), axes.begin(), axes.end());
    std::ranges::sort(merged.axes);
    merged.axes.erase(std::unique(merged.axes.begin(), merged.axes.end()), merged.axes.end());
    merged.size = 1;
    for (const std::size_t axis : merged.axes) merged.size = capped_product(merged.size, grid[axis]->size());
    clusters.push_back(std::move(merged));
  }
  return clusters;
}

}  // namespace mutatis
