#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/error.h"

namespace mutatis {

/// Reads CSV or TSV a row at a time. Lines end in LF, CRLF or CR.
class TableReader {
 public:
  struct Cell {
    /// Valid until the next row is read. Blanks around an unquoted cell are kept.
    std::string_view text;
    bool quoted = false;
  };
  struct Dialect {
    char separator = ',';
    /// Whether `"` at the start of a cell quotes it.
    bool quotes = true;
    /// Whether lines that start with `# ` are skipped.
    bool comments = false;
  };

  /// `text` must outlive the reader.
  TableReader(std::string_view text, const Location& source, Dialect dialect);

  /// Reads the next row that has any content. False at the end. An unclosed quote is a located error.
  bool next(std::vector<Cell>& row);
  /// Where the row last read starts.
  Location location() const { return source_.at(row_line_); }

 private:
  bool at_line_end() const;
  void skip_line_end();
  Cell read_cell();
  std::string_view read_quoted();

  std::string_view text_;
  Location source_;
  Dialect dialect_;
  std::size_t position_ = 0;
  std::uint32_t line_ = 1;
  std::uint32_t row_line_ = 0;
  std::deque<std::string> unescaped_;
};

}  // namespace mutatis
