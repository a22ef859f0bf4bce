#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "engine/expression/operand.h"

namespace mutatis {

/// An expression in a subset of Python, as a tree whose names are already resolved.
struct Expression {
  enum class Op : std::uint8_t {
    constant,
    key,
    list,
    // Logic.
    all,
    any,
    negation,
    /// The children are the value, the condition and the other value.
    choice,
    // Comparisons.
    equal,
    unequal,
    less,
    at_most,
    greater,
    at_least,
    member,
    not_member,
    // Arithmetic.
    add,
    subtract,
    multiply,
    divide,
    floor_divide,
    modulo,
    power,
    // Functions.
    min,
    max,
    abs,
    whole,
  };
  /// Gives the number of the key with this name, or throws.
  using Resolve = std::function<std::uint32_t(std::string_view name, const Location& location)>;

  /// `start` is the place of the first character.
  static Expression parse(std::string_view text, const Location& start, const Resolve& resolve);

  /// Throws a located error for a division by zero, an overflow, or operands that do not go together.
  /// Arithmetic on null gives null.
  Operand evaluate(Scope& scope) const;
  /// The truth of evaluate(), which is quicker to get.
  bool holds(Scope& scope) const;

  /// Appends the keys that it reads.
  void collect_keys(std::vector<std::uint32_t>& keys) const;

  Op op = Op::constant;
  std::uint32_t key = 0;
  std::vector<Expression> children;
  Location location;
  Operand constant;
  /// Owns the text that `constant` views.
  std::shared_ptr<const Value> literal;
};

}  // namespace mutatis
