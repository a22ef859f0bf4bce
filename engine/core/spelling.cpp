#include "engine/core/spelling.h"

#include <numeric>

#include "engine/core/text.h"

namespace mutatis {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1), previous(b.size() + 1), row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const bool differ = to_lower(a[i - 1]) != to_lower(b[j - 1]);
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + differ});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

bool is_slip_from(std::string_view name, std::string_view typed) {
  constexpr std::size_t longest_short_name = 6;
  return edit_distance(name, typed) <= (name.size() > longest_short_name ? 2U : 1U);
}

}  // namespace mutatis
