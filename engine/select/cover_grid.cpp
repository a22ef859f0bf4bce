#include "engine/select/cover_grid.h"

#include <algorithm>

#include "engine/cover/cover.h"

namespace mutatis {
namespace {

/// The factors that an axis becomes. For `cases`, one factor chooses the case, and each axis within a case
/// has one more value, which it takes exactly when its case is not chosen.
struct AxisFactors {
  const Axis* axis;
  std::size_t factor;
  /// One past the factors of the axes within it.
  std::size_t end = 0;
  std::vector<std::vector<AxisFactors>> cases;

  std::uint64_t digit(const CoverRow& row) const {
    // While a row is being searched, an axis of the chosen case may still be marked as unused.
    if (cases.empty()) return std::min<std::uint64_t>(row[factor], axis->size() - 1);
    const std::size_t chosen = std::min<std::size_t>(row[factor], cases.size() - 1);
    std::uint64_t within = 0;
    for (const AxisFactors& inner : cases[chosen]) within = within * inner.axis->size() + inner.digit(row);
    return static_cast<const CasesAxis*>(axis)->start_of(chosen) + within;
  }
};

struct CoverModel {
  std::vector<std::uint32_t> sizes;
  std::vector<CoverConstraint> constraints;

  AxisFactors add(const Axis& axis, bool optional) {
    const auto* cases = dynamic_cast<const CasesAxis*>(&axis);
    const std::uint64_t values = cases ? cases->cases().size() : axis.size();
    constexpr std::uint64_t most_values = 1 << 30;
    if (values > most_values) fail({}, "an axis of {} values is too long to cover", values);
    AxisFactors factors{&axis, sizes.size()};
    sizes.push_back(values + optional);
    for (std::size_t which = 0; cases && which < values; ++which) {
      factors.cases.emplace_back();
      for (const AxisPtr& inner : cases->cases()[which]) {
        if (inner->size() == 1) continue;
        const std::size_t factor = factors.cases.back().emplace_back(add(*inner, true)).factor;
        constraints.push_back(
            {{factors.factor, factor},
             [chooser = factors.factor, which, factor, unused = sizes[factor] - 1](const CoverRow& row) {
               return (row[chooser] == which) == (row[factor] != unused);
             }});
      }
    }
    factors.end = sizes.size();
    return factors;
  }
};

}  // namespace

std::vector<std::vector<std::uint64_t>> cover_grid(const Schema& schema, const Grid& grid,
                                                   std::span<const Condition> conditions, unsigned strength,
                                                   std::uint64_t seed) {
  CoverModel model;
  std::vector<AxisFactors> axes;
  for (const AxisPtr& axis : grid) axes.push_back(model.add(*axis, false));
  Row row(schema, grid);
  for (const Condition& condition : conditions) {
    const std::vector<std::size_t> read = schema.axes_behind(condition.keys, grid);
    std::vector<std::size_t> factors;
    for (const std::size_t axis : read) {
      for (std::size_t factor = axes[axis].factor; factor < axes[axis].end; ++factor)
        factors.push_back(factor);
    }
    model.constraints.push_back({factors, [&, read](const CoverRow& values) {
                                   for (const std::size_t axis : read)
                                     row.set_digit(axis, axes[axis].digit(values));
                                   try {
                                     return condition.holds(row);
                                   } catch (const Error&) {
                                     // Another filter may drop this job. Rows that are kept are asked again.
                                     return true;
                                   }
                                 }});
  }
  const std::vector<Cluster> clusters = clusters_of(conditions, schema, grid);
  std::vector<std::vector<std::uint64_t>> jobs;
  for (const CoverRow& values : covering_array(model.sizes, strength, model.constraints, seed)) {
    std::vector<std::uint64_t>& digits = jobs.emplace_back();
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
      row.set_digit(axis, digits.emplace_back(axes[axis].digit(values)));
    for (const Cluster& cluster : clusters) cluster.holds(row);
  }
  std::ranges::sort(jobs);
  return jobs;
}

}  // namespace mutatis
