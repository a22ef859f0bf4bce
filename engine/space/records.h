#pragma once

#include <deque>
#include <memory_resource>
#include <string>
#include <vector>

#include "engine/space/axis.h"

namespace mutatis {

/// Rows of fields, one job each. A reader fills it, and then shares it as an immutable Axis.
class Records : public Axis {
 public:
  /// Cells may point into `text`, which these records then own.
  explicit Records(std::string text = {}) : text_(std::move(text)) {}

  const std::string& text() const { return text_; }
  void reserve(std::size_t fields) { fields_.reserve(fields); }

  // Each gives a copy that lives as long as the records do.
  std::string_view keep(std::string_view text);
  Cell keep(Value value);

  /// Adds to the open record. A key given twice keeps its last value.
  void add(KeyId key, const Cell& value, const Location& location);
  void end_record();
  /// Call after the last record. Having none is an error.
  void finish(const Location& location);

  void read(std::uint64_t position, Fields& out) const override;

 private:
  /// Parallel to uses_.
  struct Tally {
    std::uint64_t records = 0;
    std::size_t last_field = 0;
  };

  std::string text_;
  std::pmr::monotonic_buffer_resource kept_texts_;
  std::deque<Value> kept_values_;
  std::vector<Field> fields_;
  std::vector<std::size_t> starts_ = {0};
  /// For each key, one more than its place in uses_, or 0.
  std::vector<std::uint32_t> places_;
  std::vector<Tally> tallies_;
};

/// Records from a list of maps.
AxisPtr records_of(const Value& list, Keys& keys);

}  // namespace mutatis
