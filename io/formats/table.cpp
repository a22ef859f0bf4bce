#include "io/formats/table.h"

#include "engine/core/text.h"

namespace mutatis {

TableReader::TableReader(std::string_view text, const Location& source, Dialect dialect)
    : text_(text), source_(source), dialect_(dialect) {}

bool TableReader::next(std::vector<Cell>& row) {
  while (position_ < text_.size()) {
    row.clear();
    unescaped_.clear();
    row_line_ = line_;
    if (dialect_.comments && text_.substr(position_).starts_with("# ")) {
      while (!at_line_end()) ++position_;
    } else {
      for (row.push_back(read_cell()); !at_line_end(); row.push_back(read_cell())) ++position_;
    }
    skip_line_end();
    if (std::ranges::any_of(row, [](const Cell& cell) { return !trim(cell.text).empty(); })) return true;
  }
  return false;
}

bool TableReader::at_line_end() const {
  return position_ == text_.size() || text_[position_] == '\n' || text_[position_] == '\r';
}

void TableReader::skip_line_end() {
  if (position_ == text_.size()) return;
  position_ += text_.substr(position_).starts_with("\r\n") ? 2 : 1;
  ++line_;
}

TableReader::Cell TableReader::read_cell() {
  const auto skip_blanks = [&] {
    while (!at_line_end() && text_[position_] == ' ') ++position_;
  };
  const auto at_cell_end = [&] { return at_line_end() || text_[position_] == dialect_.separator; };
  const std::size_t start = position_;
  skip_blanks();
  if (dialect_.quotes && !at_line_end() && text_[position_] == '"') {
    const Cell cell{read_quoted(), true};
    skip_blanks();
    if (!at_cell_end()) {
      fail(source_.at(line_), "text follows a closing quote; write a quote inside a quoted cell as \"\"");
    }
    return cell;
  }
  while (!at_cell_end()) ++position_;
  return {text_.substr(start, position_ - start)};
}

std::string_view TableReader::read_quoted() {
  const std::size_t start = ++position_;
  const std::size_t special = text_.find_first_of("\"\r\n", start);
  if (special != std::string_view::npos && text_[special] == '"' && text_.substr(special + 1, 1) != "\"") {
    position_ = special + 1;
    return text_.substr(start, special - start);
  }
  const Location opened = source_.at(line_);
  std::string& text = unescaped_.emplace_back();
  while (position_ < text_.size()) {
    if (at_line_end()) {
      text += '\n';
      skip_line_end();
    } else if (text_[position_] == '"' && text_.substr(++position_, 1) != "\"") {
      return text;
    } else {
      text += text_[position_++];
    }
  }
  fail(opened, "this quote is never closed");
}

}  // namespace mutatis
