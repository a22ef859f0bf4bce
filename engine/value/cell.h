#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/value/value.h"

namespace mutatis {

/// A small view of one value: a scalar's text, or a list or map that lives elsewhere. By default, absent.
class Cell {
 public:
  Cell() = default;
  Cell(Kind kind, std::string_view text, bool quoted = false)
      : data_(text.data()), size_(text.size()), kind_(kind), quoted_(quoted), present_(true) {}
  explicit Cell(const Value& value) : Cell(value.kind, value.text, value.quoted) {
    if (!value.is_scalar()) data_ = &value;
  }

  bool present() const { return present_; }
  /// Null also where the value is absent.
  Kind kind() const { return kind_; }
  bool quoted() const { return quoted_; }
  bool is_scalar() const { return kind_ != Kind::list && kind_ != Kind::map; }
  /// Only for a scalar.
  std::string_view text() const { return {static_cast<const char*>(data_), size_}; }
  /// Only for a list or a map.
  const Value& tree() const { return *static_cast<const Value*>(data_); }

  Value to_value() const;
  /// Appends a scalar as typed, and a list or map as JSON.
  void append_to(std::string& out) const;
  void append_json_to(std::string& out) const;
  std::string str() const;

 private:
  const void* data_ = "";
  std::uint32_t size_ = 0;
  Kind kind_ = Kind::null;
  bool quoted_ = false;
  bool present_ = false;
};

}  // namespace mutatis
