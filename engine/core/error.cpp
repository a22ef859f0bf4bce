#include "engine/core/error.h"

#include <algorithm>
#include <cerrno>
#include <mutex>
#include <set>
#include <system_error>

#include "engine/core/spelling.h"
#include "engine/core/text.h"

namespace mutatis {
namespace {

const std::string* intern_source(std::string_view name) {
  static std::mutex mutex;
  static std::set<std::string, std::less<>> names;
  const std::lock_guard lock(mutex);
  const auto found = names.find(name);
  return &*(found != names.end() ? found : names.emplace(name).first);
}

}  // namespace

Location::Location(std::string_view source, std::uint32_t line, std::uint32_t column)
    : source_(intern_source(source)), line_(line), column_(column) {}

Location Location::at(std::uint32_t line, std::uint32_t column) const {
  Location other = *this;
  other.line_ = line;
  other.column_ = column;
  return other;
}

Location Location::at_offset(std::string_view text, std::size_t offset) const {
  text = text.substr(0, offset);
  std::uint32_t line = std::max(line_, 1U);
  std::uint32_t column = std::max(column_, 1U);
  for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos; ++line) {
    text.remove_prefix(end + 1);
    column = 1;
  }
  return at(line, column + text.size());
}

std::string Location::str() const {
  std::string text(source());
  if (line_ != 0) text += fmt::format(":{}", line_);
  if (line_ != 0 && column_ != 0) text += fmt::format(":{}", column_);
  return text;
}

std::string located(const Location& location, std::string_view message) {
  return location.source().empty() ? std::string(message) : fmt::format("{}: {}", location.str(), message);
}

void fail_errno(std::string_view subject, std::string_view action) {
  const std::string reason = std::generic_category().message(errno);
  throw Error(fmt::format("{}: cannot {}: {}", subject, action, reason));
}

std::string suggestion(std::string_view typed, const std::vector<std::string>& valid) {
  constexpr std::size_t longest_compared = 200;
  constexpr std::size_t most_listed = 12;
  const std::string* nearest = nullptr;
  std::size_t best = typed.size() / 3 + 2;
  for (const std::string& name : valid) {
    const std::size_t distance = edit_distance(typed.substr(0, longest_compared), name);
    if (distance < best && distance < std::max(typed.size(), name.size())) {
      best = distance;
      nearest = &name;
    }
  }
  if (nearest) return fmt::format("; did you mean '{}'?", *nearest);
  return valid.empty() || valid.size() > most_listed ? "" : "; expected one of: " + join(valid, ", ");
}

std::size_t position_of_choice(std::string_view name, const std::vector<std::string>& choices,
                               std::string_view what, const Location& location) {
  const auto found = std::ranges::find(choices, name);
  if (found == choices.end()) fail(location, "unknown {} '{}'{}", what, name, suggestion(name, choices));
  return found - choices.begin();
}

}  // namespace mutatis
