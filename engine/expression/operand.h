#pragma once

#include <compare>
#include <cstdint>
#include <optional>

#include "engine/core/cell.h"
#include "engine/core/number.h"

namespace mutatis {

/// A value in an expression: a cell, with its number worked out. As in Python, a boolean is a number too.
struct Operand {
  enum class Number : std::uint8_t { none, integer, real };

  Operand() = default;
  explicit Operand(const Cell& value);
  static Operand of(bool truth);
  static Operand of(Int128 whole) { return {Number::integer, whole, 0}; }
  static Operand of(double fraction) { return {Number::real, 0, fraction}; }

  bool is_number() const { return number != Number::none; }
  bool is_integer() const { return number == Number::integer; }
  bool is(Kind kind) const { return (cell.present() || !is_number() ? cell.kind() : Kind::number) == kind; }
  double as_real() const { return is_integer() ? static_cast<double>(integer) : real; }
  bool is_truthy() const;

  /// The value as typed or, for a computed number, as written into `space`.
  Cell printed(std::span<char> space) const;
  /// For a message.
  std::string str() const;

  Int128 integer = 0;
  double real = 0;
  /// Absent for a computed number.
  Cell cell;
  Number number = Number::none;

 private:
  Operand(Number type, Int128 whole, double fraction) : integer(whole), real(fraction), number(type) {}
};

/// Numbers compare by value, and lists and maps by their items.
bool equal(const Operand& a, const Operand& b);

/// Unordered against null, and nothing where Python would refuse to compare.
std::optional<std::partial_ordering> compare(const Operand& a, const Operand& b);

/// Where an expression finds its keys.
class Scope {
 public:
  /// Null for a key that the job lacks.
  virtual const Operand& operand(std::uint32_t key) = 0;

  /// Holds a text or list that an expression built, for as long as this job is the current one.
  virtual const Value& keep(Value value) = 0;

 protected:
  Scope() = default;
  ~Scope() = default;
};

}  // namespace mutatis
