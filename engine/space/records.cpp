#include "engine/space/records.h"

namespace mutatis {

std::string_view Records::keep(std::string_view text) {
  auto* copy = static_cast<char*>(kept_texts_.allocate(text.size() + 1, 1));
  return {copy, text.copy(copy, text.size())};
}

Cell Records::keep(Value value) {
  return value.is_scalar() ? Cell(value.kind, keep(value.text), value.quoted)
                           : Cell(kept_values_.emplace_back(std::move(value)));
}

void Records::add(KeyId key, const Cell& value, const Location& location) {
  if (key >= places_.size()) places_.resize(key + 1);
  if (places_[key] == 0) {
    uses_.push_back({key});
    tallies_.emplace_back();
    places_[key] = uses_.size();
  }
  uses_[places_[key] - 1].note(value, location);
  Tally& tally = tallies_[places_[key] - 1];
  if (tally.records != 0 && tally.last_field >= starts_.back()) {
    fields_[tally.last_field].cell = value;
    return;
  }
  tally = {tally.records + 1, fields_.size()};
  fields_.push_back({key, value});
}

void Records::end_record() {
  starts_.push_back(fields_.size());
  ++size_;
}

void Records::finish(const Location& location) {
  if (size_ == 0) fail(location, "the list of records is empty");
  for (std::size_t i = 0; i < uses_.size(); ++i) uses_[i].always = tallies_[i].records == size_;
}

void Records::read(std::uint64_t position, Fields& out) const {
  out.list.insert(out.list.end(), fields_.data() + starts_[position], fields_.data() + starts_[position + 1]);
}

AxisPtr records_of(const Value& list, Keys& keys) {
  auto records = std::make_shared<Records>();
  for (const Value& record : list.as_list("records")) {
    for (const auto& [key, value] : record.as_map("each record")) {
      records->add(keys.add(key.text, key.location), records->keep(value), value.location);
    }
    records->end_record();
  }
  records->finish(list.location);
  return records;
}

}  // namespace mutatis
