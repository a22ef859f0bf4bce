#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

namespace mutatis {

/// A place in some input: a file, or a command-line argument. Line and column count from 1; 0 is unknown.
/// Cheap to copy, because each distinct name is stored once for the life of the process.
class Location {
 public:
  Location() = default;
  explicit Location(std::string_view source, std::uint32_t line = 0, std::uint32_t column = 0);

  /// Another place in the same source.
  Location at(std::uint32_t line, std::uint32_t column = 0) const;
  /// The place of byte `offset` of `text`, which starts here. It counts the lines before the offset.
  Location at_offset(std::string_view text, std::size_t offset) const;

  std::string_view source() const { return source_ ? std::string_view(*source_) : std::string_view(); }
  std::uint32_t line() const { return line_; }
  std::uint32_t column() const { return column_; }
  /// `file:line:column`, as far as it is known.
  std::string str() const;

 private:
  const std::string* source_ = nullptr;
  std::uint32_t line_ = 0;
  std::uint32_t column_ = 0;
};

/// `file:line:column: message`, or the bare message where the place is unknown.
std::string located(const Location& location, std::string_view message);

/// Any failure that the user can act on.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message) : runtime_error(message) {}
  Error(const Location& location, std::string_view message) : runtime_error(located(location, message)) {}
};

template <class... Args>
[[noreturn]] void fail(const Location& location, fmt::format_string<Args...> format, Args&&... args) {
  throw Error(location, fmt::format(format, std::forward<Args>(args)...));
}

/// Throws `subject: cannot ACTION: the text of errno`.
[[noreturn]] void fail_errno(std::string_view subject, std::string_view action);

/// Receives what is worth saying but does not stop the work.
using Warn = std::function<void(const std::string& message)>;

/// `; did you mean 'x'?` for a near miss, else a short list of what is valid, to end a message with.
std::string suggestion(std::string_view typed, const std::vector<std::string>& valid);

/// The place of `name` among `choices`. Any other name is an error, which calls it a `what`.
std::size_t position_of_choice(std::string_view name, const std::vector<std::string>& choices,
                               std::string_view what, const Location& location);

}  // namespace mutatis
