#include "engine/core/text.h"
#include "engine/space/records.h"
#include "io/formats/json_reader.h"
#include "io/formats/records.h"

namespace mutatis {
namespace {

class JsonRecords {
 public:
  using Node = JsonReader::Node;

  JsonRecords(std::string text, const Location& source, Keys& keys)
      : records_(std::make_shared<Records>(padded(std::move(text)))),
        text_(records_->text()),
        source_(source),
        keys_(keys),
        reader_(records_->text(), source) {
    records_->reserve(std::ranges::count(text_, ':'));
  }

  AxisPtr read_document() {
    Node root = reader_.begin(text_);
    if (JsonReader::is_list(root)) {
      reader_.each_item(root, [&](Node record) { add(record); });
    } else {
      reader_.each_member(root, [&](std::string_view name, Node record) {
        const Location location = reader_.location_of(record);
        records_->add(keys_.add(record_name_key, location), Cell(Kind::text, lasting(name), true), location);
        add(record);
      });
    }
    reader_.end();
    return finish();
  }

  AxisPtr read_lines() {
    for (std::string_view rest = text_; !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
      if (trim(line).empty()) continue;
      Node record = reader_.begin(line);
      add(record);
      reader_.end();
    }
    return finish();
  }

 private:
  void add(Node& record) {
    const Location location = reader_.location_of(record);
    if (!JsonReader::is_map(record)) {
      reader_.tree(record, 1);
      fail(location,
           "each record must be a map of keys to values; the file holds a list of them, or a map of name to "
           "record");
    }
    std::size_t column = 0;
    reader_.each_member(record, [&](std::string_view name, Node node) {
      records_->add(key_at(column++, name, location), cell_of(node), location);
    });
    records_->end_record();
  }

  Cell cell_of(Node& node) {
    if (JsonReader::is_list(node) || JsonReader::is_map(node)) return records_->keep(reader_.tree(node, 2));
    const Cell cell = reader_.scalar(node);
    return {cell.kind(), lasting(cell.text()), cell.quoted()};
  }

  /// Records mostly repeat the keys of the one before, which saves looking them up.
  KeyId key_at(std::size_t column, std::string_view name, const Location& location) {
    if (column == columns_.size()) {
      columns_.emplace_back(name, keys_.add(name, location));
    } else if (columns_[column].first != name) {
      columns_[column] = {std::string(name), keys_.add(name, location)};
    }
    return columns_[column].second;
  }

  std::string_view lasting(std::string_view text) {
    const bool in_source =
        std::less_equal()(text_.data(), text.data()) && std::less()(text.data(), text_.data() + text_.size());
    return in_source ? text : records_->keep(text);
  }

  AxisPtr finish() {
    records_->finish(source_);
    return records_;
  }

  std::shared_ptr<Records> records_;
  std::string_view text_;
  Location source_;
  Keys& keys_;
  JsonReader reader_;
  std::vector<std::pair<std::string, KeyId>> columns_;
};

}  // namespace

AxisPtr parse_json_records(std::string text, const Location& source, Keys& keys) {
  return JsonRecords(std::move(text), source, keys).read_document();
}

AxisPtr parse_json_lines(std::string text, const Location& source, Keys& keys) {
  return JsonRecords(std::move(text), source, keys).read_lines();
}

}  // namespace mutatis
