#include "io/formats/rule_table.h"

#include <array>
#include <limits>
#include <optional>

#include "engine/core/text.h"
#include "io/formats/table.h"
#include "io/system/file.h"

namespace mutatis {
namespace {

/// Stands for `->` among the separators. No line holds it, so each is read as one cell.
constexpr char arrow_separator = '\n';

struct RuleRow {
  std::vector<std::string> cells;
  Location location;

  std::size_t filled() const {
    return std::ranges::count_if(cells, [](const std::string& cell) { return !cell.empty(); });
  }
  /// Spreadsheets pad rows with empty cells.
  bool is_pair() const {
    return cells.size() >= 2 && std::all_of(cells.begin() + 2, cells.end(), std::mem_fn(&std::string::empty));
  }
};

std::vector<std::string> split_at_arrows(std::string_view line) {
  // With spaces around the arrow, the sides may hold arrows of their own: `p->x -> p->y`.
  const std::string_view arrow = line.find(" -> ") != line.npos ? " -> " : "->";
  std::vector<std::string> cells;
  for (std::size_t end = 0; (end = line.find(arrow)) != line.npos; line.remove_prefix(end + arrow.size())) {
    cells.emplace_back(trim(line.substr(0, end)));
  }
  cells.emplace_back(trim(line));
  return cells;
}

class RuleRows {
 public:
  RuleRows(std::string_view text, const Location& source, char separator, bool keep_blanks)
      : separator_(separator),
        keep_blanks_(keep_blanks && separator == '\t'),
        reader_(text, source,
                {.separator = separator, .quotes = has_quotes(text, separator), .comments = true}) {}

  bool next(RuleRow& row) {
    do {
      if (!reader_.next(cells_)) return false;
    } while (cells_.size() == 1 && trim(cells_[0].text) == "#");
    row.location = reader_.location();
    row.cells.clear();
    for (const TableReader::Cell& cell : cells_)
      row.cells.emplace_back(cell.quoted || keep_blanks_ ? cell.text : trim(cell.text));
    if (separator_ == arrow_separator) row.cells = split_at_arrows(cells_[0].text);
    return true;
  }

 private:
  /// In TSV a quote is part of the key, as in `"cuda.h"`, unless the header shows that all cells are quoted.
  static bool has_quotes(std::string_view text, char separator) {
    const std::string start = to_lower(text.substr(0, 10));
    return separator == ',' || separator == ';' || start.starts_with("\"old\"\t") ||
           start.starts_with("\"from\"\t") || start.starts_with("\"before\"\t");
  }

  char separator_;
  bool keep_blanks_;
  TableReader reader_;
  std::vector<TableReader::Cell> cells_;
};

struct RuleColumns {
  std::size_t from = 0;
  std::size_t to = 1;
};

std::optional<RuleColumns> columns_in_header(const RuleRow& row) {
  constexpr std::array<std::array<std::string_view, 2>, 3> headers = {
      {{"old", "new"}, {"from", "to"}, {"before", "after"}}};
  const auto column = [&](std::string_view name) -> std::size_t {
    return std::ranges::find(row.cells, name, [](const std::string& cell) { return to_lower(trim(cell)); }) -
           row.cells.begin();
  };
  for (const auto& [from, to] : headers) {
    const RuleColumns columns{column(from), column(to)};
    if (std::max(columns.from, columns.to) < row.cells.size()) return columns;
  }
  return std::nullopt;
}

/// How well a separator explains the first rows. A header settles it.
std::size_t fit_of_separator(std::string_view text, const Location& source, char separator) {
  constexpr std::size_t rows_sampled = 100;
  std::size_t fit = 0;
  try {
    RuleRows rows(text, source, separator, false);
    RuleRow row;
    for (std::size_t i = 0; i < rows_sampled && rows.next(row); ++i) {
      if (fit == 0 && columns_in_header(row)) return std::numeric_limits<std::size_t>::max();
      // A tab is hardly ever part of a key, so it counts even in a row that is too long.
      fit += separator == '\t' ? row.filled() >= 2 || row.is_pair() : row.is_pair();
    }
  } catch (const Error&) {
    // Reading with the chosen separator reports it, if it is this one.
    return fit;
  }
  return fit;
}

char choose_separator(std::string_view text, const Location& source) {
  const std::string_view by_preference = extension_of(source.source()) == "csv" ? ",;\t\n" : "\t\n,;";
  return std::ranges::max(by_preference, {},
                          [&](char separator) { return fit_of_separator(text, source, separator); });
}

bool holds_reverse_of(const RuleRow& row, const std::vector<RuleRow>& rows) {
  return std::ranges::any_of(rows, [&](const RuleRow& other) {
    return other.is_pair() && other.cells[0] == row.cells[1] && other.cells[1] == row.cells[0];
  });
}

/// The header's place among the rows. Only a title may stand above it.
std::optional<std::size_t> find_header(const std::vector<RuleRow>& rows, bool forced) {
  const auto first = std::ranges::find_if(rows, [](const RuleRow& row) { return row.filled() > 1; });
  if (first == rows.end()) return std::nullopt;
  const std::optional<RuleColumns> columns = columns_in_header(*first);
  if (!forced && !columns) return std::nullopt;
  if (!forced && columns->to < columns->from && first->is_pair()) {
    // `new,old` is a rule where it stands alone, or is half of a swap. Elsewhere a guess could invert the
    // table.
    if (rows.size() == 1 || holds_reverse_of(*first, rows)) return std::nullopt;
    fail(first->location, "this row could be a header or a rule; give --header, or move it down");
  }
  return first - rows.begin();
}

}  // namespace

std::vector<RulePair> parse_rule_table(std::string_view text, const Location& source,
                                       RuleTableOptions options) {
  const char separator = choose_separator(text, source);
  RuleRows reader(text, source, separator, options.keep_blanks);
  std::vector<RuleRow> rows;
  for (RuleRow row; reader.next(row);) {
    const bool names_separator = rows.empty() && row.filled() == 1 && row.cells[0].starts_with("sep=");
    if (!names_separator) rows.push_back(std::move(row));
  }
  const std::optional<std::size_t> header = find_header(rows, options.header);
  const RuleColumns columns =
      header ? columns_in_header(rows[*header]).value_or(RuleColumns()) : RuleColumns();
  const std::size_t width = header ? rows[*header].cells.size() : 2;

  std::vector<RulePair> pairs;
  pairs.reserve(rows.size());
  for (std::size_t i = header ? *header + 1 : 0; i < rows.size(); ++i) {
    std::vector<std::string>& cells = rows[i].cells;
    while (cells.size() > width && cells.back().empty()) cells.pop_back();
    if (cells.size() > width || cells.size() <= std::max(columns.from, columns.to)) {
      fail(rows[i].location, "expected the old and the new text, separated by {}, but found {}",
           separator == '\t'              ? "a tab"
           : separator == arrow_separator ? "'->'"
                                          : fmt::format("'{}'", separator),
           counted(cells.size(), "cell"));
    }
    pairs.push_back({std::move(cells[columns.from]), std::move(cells[columns.to]), rows[i].location});
  }
  return pairs;
}

}  // namespace mutatis
